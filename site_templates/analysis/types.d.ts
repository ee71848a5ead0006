interface RaceAnalysis {
  /** `chances[turns][lane - 1]` is a runner's chance of winning, from 0 to 1. The first is before the gun. */
  chances: number[][];
  /** The turn that did most for a winner's chance, unless none did more than the noise. */
  turningPoint: { turn: number; lane: Lane; before: number; after: number } | null;
}

/** An order that cost a runner, with their chances of winning as they could have judged them at the time. */
interface Mistake {
  turn: number;
  /** What a runner does without an order, if `missed`. */
  played: Order;
  missed: boolean;
  better: Order;
  chanceAsPlayed: number;
  chanceIfBetter: number;
}
