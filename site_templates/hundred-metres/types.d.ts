// The shapes that this game's scripts share. Whatever the engine also has keeps the engine's names.

declare namespace Hundred {
  /** Time in 1/3000 s, always whole. */
  type Ticks = number;
  type Stage = "start" | "pu" | "tactic" | "finished";
  /** `changes` pairs a mark with the change before the block that starts there. */
  type Tactic = { name: string; ratified: boolean; changes: [number, Ticks][]; when_overtaken: Ticks };
  type Reading =
    | { kind: "Pick"; number: number }
    | { kind: "Relax" }
    | { kind: "Burst"; at: number }
    | { kind: "Respond" }
    | { kind: "Reserve"; until: number }
    | { kind: "Proposed"; name: string };
  /** A tactic as the run-in takes it. `mark` is a Burst's or a Reserve's. */
  type Plan = { kind: Reading["kind"]; mark: number; proposed: Tactic | null };

  /** `times` are those at 30 m, 40 m and so on. */
  type Runner = { false_starts: number; delay: Ticks; pace: Ticks; times: Ticks[] };
  /** Nothing in it is secret, so it is its own view. */
  type Race = { stage: Stage; recalls: number; runners: Runner[]; disqualified: Lane[] };

  type Change = [cause: string, change: Ticks];
  type Finished = { kind: "Finished"; lanes: Lane[]; place: number; time: Ticks };
  type Event =
    | { kind: "FalseStart"; lane: Lane; number: number; next_highest: number }
    | { kind: "Disqualified"; lane: Lane }
    | { kind: "Started"; lane: Lane; number: number; highest: number; delay: Ticks }
    | { kind: "PickedUp"; lane: Lane; pu: number; position: number; base: Ticks; delay: Ticks; pace: Ticks }
    | { kind: "RanBlock"; lane: Lane; mark: number; changes: Change[]; pace: Ticks; time: Ticks }
    | { kind: "Overtook"; lane: Lane; mark: number; passed: Lane[] }
    | { kind: "BurstFailed" | "Responded"; lane: Lane; mark: number }
    | Finished;

  /** Orders to pick from with equal chance. `warned` follow a false start, and `latePus` a late one. */
  type Habit = { starts: number[]; warned: number[]; pus: number[]; latePus: number[]; tactics: Order[] };
}

interface HundredStep extends Step {
  /** Seconds since the gun. */
  clock: number;
  /** For each lane, the seconds lost at the start, and then the time at each mark that is known. */
  times: Record<Lane, number[]>;
  jumped: Lane[];
  out: Lane[];
  /** The clock is put back, so the runners do not move to this step. */
  cut?: boolean;
  surging?: Lane[];
  notes?: Record<Lane, string>;
}

interface WordsByGame {
  "hundred-metres": GameWords & { warnings: Record<string, string>; causes: Record<string, string> };
}
