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

/** How a simulated race ended for one runner: their share of the win, and how many they beat. */
type Ending = { share: number; beaten: number };

/** The rest of a race, as one runner can imagine it. */
interface Outlook {
  /** Those worth trying. */
  orders: Order[];
  /** Guess afresh at all that is hidden: the others' hands, habits and luck. */
  guess(draw: Draw): void;
  /** Run to the finish on the latest guess, having given `orders[index]` this turn. */
  finish(index: number): Ending;
}

/** How the computer plays one game. */
interface Rivalry {
  clubOrder(seat: Seat, draw: Draw): Order;
  championOrder(seat: Seat, draw: Draw): Work<Order>;
}
