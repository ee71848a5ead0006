type RivalLevel = "npc" | "club" | "champion";

/** All that a rival is given. */
interface Seat<View = any> {
  game: Game<any, View>;
  /** `game.view(race, lane)`. */
  view: View;
  lane: Lane;
  /** The race's seed. The rival mixes in its lane and the turn. */
  seed: number;
}

/** Long work that can be put down: it yields how much is done, from 0 to 1, every millisecond or so. */
type Work<Result> = Generator<number, Result, void>;
