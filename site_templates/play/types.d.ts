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
  /** In a race that was taken on from a link: who ran this lane before, and their place, or 0 if disqualified. */
  beat: { name: string; place: number } | null;
}

/** `best` is a 100 m time, or 0. */
type Score = { races: number; wins: number; podiums: number; best: Hundred.Ticks };
