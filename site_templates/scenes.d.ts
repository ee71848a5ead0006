// What a replay is made of, on a race's page and in practice.

type Child = Node | string | null | undefined | false;

/** Times are in milliseconds: `duration` to get there from the step before, and then a `rest`. */
type Step = { duration: number; rest: number };
/** `done` runs from 0 to 1. */
type Drawing<S> = (before: S, step: S, done: number) => void;
/** A step of a published race, with its caption. */
type Captioned = Step & { turn: number; text: string; card?: string };

/** Who is running, and whom the words and the picture address. */
type Cast = { names: Record<Lane, string>; you: Lane | null; earlier?: EarlierHolder[] };
/** Who held a runner up to the turn `last`, counted from 1, before a standby took over. */
type EarlierHolder = { lane: Lane; name: string; last: number };
