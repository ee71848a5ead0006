type RecordedTactic = { name: string; ratified_by?: string; changes: Record<string, number>; when_overtaken?: number };

declare namespace WhatIf {
  /** A turn as it was run. `name` is what matches it with a turn of a what-if, since a recall moves the numbers. */
  type Turn = { name: string; orders: Orders; rulings: Rulings; ruled?: Rows | null };

  /** A race's `record.js`. See generator/site/whatif.py. */
  type Published =
    | { state: "running" | "held" | "abandoned"; title: string }
    | {
        state: "finished";
        title: string;
        id: string;
        edition: number;
        game: string;
        names: Record<Lane, string>;
        earlier: EarlierHolder[];
        numbers: NumberValues;
        tactics: RecordedTactic[];
        turns: (Turn & { events: object[]; position: object; places: Record<Lane, number> })[];
      };

  /** A finished race, the club's or a practice, which the browser's rules have replayed. */
  interface Run {
    title: string;
    /** The address of its own page. */
    page: string;
    /** The fields that name it in a link, and those that tie a what-if to it as it now stands. */
    source: Record<string, string>;
    version: Record<string, string>;
    cast: Cast;
    earlier: EarlierHolder[];
    level: RivalLevel;
    script: RaceScript & { turns: Turn[] };
  }

  type Change = { turn: string; lane: Lane; order: Order };
  /** `took` is where a person took over a runner, and the computer the rest. */
  type Supposing = { changes: Change[]; took: { turn: string; lane: Lane } | null };
  /** What an address asks for. `turn` counts from 1, and 0 is none. */
  type Asked = Supposing & { show: "what-if" | "wrong"; turn: number; runner: Lane };
  /** How a what-if opens, if not at its result: playing from the turn of this index, or with a runner to take over. */
  type Opening = { watch?: number; takeOver?: boolean };

  interface Rerun {
    replayed: Replayed;
    /** The changes that came up, each with its turn's index. */
    made: (Change & { index: number })[];
    /** Orders that could not be played. */
    setAside: { index: number; lane: Lane; order: Order; why: string }[];
  }
}

interface GameParts {
  whatIf: WhatIfWords;
}

/** A game's own words for a what-if. A turn is given by its name. */
interface WhatIfWords {
  /** On a button or a chart. */
  turnLabel(name: string): string;
  /** As in "from turn 3". */
  turnTitle(name: string): string;
  /** As in "on turn 3". */
  when(name: string): string;
  /** An order, as in "What if she had ...". */
  deed(now: Pick<Replayed, "game" | "race">, order: Order): string;
  /** Why an order can no longer be played, if a change to another order can cause that. */
  whyNot?(objection: Illegal): string | undefined;
  /** Whatever could not be as it really was, in sentences. */
  assumptions?(run: WhatIf.Run, supposed: Replayed, real: Replayed): string[];
}
