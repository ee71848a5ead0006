/** A race on the Play page: all that it takes to show it again, or to run it on. */
interface PracticeRace {
  game: string;
  /** Those that are not the usual ones. */
  rulings: Rulings;
  level: RivalLevel;
  seed: number;
  /** The lanes that people hold, with their names. Someone who plays alone need give none. */
  people: Record<Lane, string>;
  turns: Orders[];
  /** People's orders that are in for the coming turn. */
  given: Orders;
  /** In a race that was taken on from a link: who ran this lane before. */
  beat: Mark | null;
  /** The date, if it is a race of the day. */
  day?: string;
  variant?: Variant;
}

/** What a variant has beside its rulings. `numbers` are those that are not the sheet's. */
type Variant = { title: string; numbers: NumberValues; tactics: RecordedTactic[] };

/** How someone did. The place is 0 for a disqualification, and the time is 0 if there is none. */
type Mark = { name: string; place: number; time: number };

/** `best` is a time, in a game that has `timing`, or 0. `variant` is its title and how it differs. */
type Score = { races: number; wins: number; podiums: number; best: number; variant?: string };

interface GameParts {
  /** Orders as a link spells them, with no "." or "-". */
  shortOrders: {
    shorten(order: Order): string;
    /** `index` is the turn's. Text that is no order is left for the rules to refuse. */
    lengthen(short: string, index: number): Order;
  };
  /** Only for a game whose players may propose tactics. */
  shortTactics: {
    shorten(tactic: RecordedTactic): string;
    /** Null if the text is no tactic that could be proposed. */
    lengthen(short: string): RecordedTactic | null;
  };
  /** Only for a game that is run against the clock. A time is a whole number, and less is quicker. */
  timing: {
    /** In a finished race. It is 0 for a runner who has none. */
    of(race: any, lane: Lane): number;
    /** With its unit, and finely enough to tell it from the times `among`. */
    words(time: number, among?: number[]): string;
  };
}
