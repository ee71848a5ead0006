// What can be said of a 100 m, before it is put into words. A gap is a runner's time less the other's, or the leader's.

declare namespace Hundred {
  type Claim =
    | { kind: "Jumped"; lane: Lane; turn: number; number: number; out: boolean }
    | { kind: "Away"; lane: Lane; delay: Ticks }
    | { kind: "At40" | "Finished"; lane: Lane; places: Record<Lane, number>; gap: Ticks }
    | { kind: "PutOut"; lane: Lane; falseStarts: number }
    | { kind: "OnlyRunner"; lane: Lane }
    | { kind: "DeadHeat"; lanes: Lane[] }
    | { kind: "Margin"; lane: Lane; other: Lane; gap: Ticks }
    | { kind: "Stretches"; lane: Lane; start: Ticks; to40: Ticks; toLine: Ticks }
    | RunIn;

  /** A runner's tactic, and what came of it. The marks are 0 for what did not happen. */
  type RunIn = {
    kind: "RunIn";
    lane: Lane;
    tactic: Order;
    missed: boolean;
    respondedAt: number;
    failedAt: number;
    /** How many passes slowed the runner. */
    slowed: number;
  };
}
