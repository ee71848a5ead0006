// What a replay is made of, on a race's page and in practice.

type Child = Node | string | null | undefined | false;

/** Times are in milliseconds: `duration` to get there from the step before, and then a `rest`. */
type Step = { duration: number; rest: number };
/** `done` runs from 0 to 1. */
type Drawing<S> = (before: S, step: S, done: number) => void;
/** A step of a published race, with its caption. */
type Captioned = Step & { turn: number; text: string; card?: string };

/** Who is running, and whom the words and the picture address. */
type Cast = { names: Record<Lane, string>; you: Lane | null };

interface SprintStep extends Step {
  /** Metres run by the leaders. */
  mark: number;
  where: string;
  rows: Rows;
  boxed: Lane[];
  /** Whom the step is about. */
  lanes: Lane[];
  card?: string;
  energy?: Record<Lane, number>;
  /** Where a card would take you: a row, or half-way between two, and a place from the inside. */
  aim?: [row: number, place: number];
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
