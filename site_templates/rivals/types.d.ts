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

/** The rest of a race, as it can be imagined from one seat. */
interface Outlook {
  lane: Lane;
  /** What the runner might order now. One is listed again for each way of going on from it. */
  orders: Order[];
  /** Guess afresh at all that is hidden: the others' hands, habits and luck. */
  guess(draw: Draw): void;
  /** Run to the finish on the latest guess, after `orders[index]`. With null, the runner is guessed at too. */
  finish(index: number | null): void;
  /** How the latest finish went. */
  ending(lane: Lane): Ending;
}

/** How the computer plays one game. */
interface Rivalry {
  /** `character` gives a lane the same draws all through a race. */
  clubOrder(seat: Seat, draw: Draw, character: Draw): Order;
  championOrder(seat: Seat, draw: Draw): Work<Order>;
  /** The legal orders that could be the best. */
  worthTrying(seat: Seat): Order[];
  /** The orders that a champion here draws among, so as not to be foreseen. Often there are none. */
  mix(seat: Seat): Order[];
  /** Each of the orders, with every way that a champion knows of going on. */
  imagine(seat: Seat, orders: Order[], draw: Draw): Work<Outlook>;
}

interface GameParts {
  rivals: Rivalry;
}
