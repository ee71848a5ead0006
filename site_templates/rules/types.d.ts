// The shapes that the scripts share. Whatever the engine also has keeps the engine's names, as records spell them.

/** A runner, known by the lane it started in. Lane 1 is the inside. */
type Lane = number;
/** Front to back, each from inside to outside. */
type Rows = Lane[][];
/** A tidy spelling, as in a record: "7", "[Overtake 1, Dip]", "Joker as Refresh Dip", "Pass", "Burst at 60". */
type Order = string;
/** A runner who is left out has missed the move. */
type Orders = Record<Lane, Order>;
type Rulings = Record<string, string>;
/** Numbers by name, as a file has them: a time is in seconds. */
type NumberValues = Record<string, number>;
/** One of a sheet's numbers, from its game's numbers.json. `step` is 1 unless it is given. */
interface SheetNumber {
  what: string;
  rule: string;
  default: number;
  least: number;
  most: number;
  step?: number;
  above?: { name: string; least: number; most: number } | null;
}
/** Seeded chance: each call gives the next number from 0 to n - 1. */
type Draw = (n: number) => number;
/** Why an order cannot be played: the engine's class as `kind`, with its rule and fields. Or `Unreadable`. */
type Illegal = { kind: string; rule: string; [field: string]: unknown };

/** A game under its rulings, numbers and tactics. No method changes what it is given. */
interface Game<Race = any, View = any, Happening = any> {
  /** The name of the game's folder, under which its parts are registered. */
  slug: string;
  /** Every ruling, defaults included. */
  rulings: Rulings;
  /** Every number, as the engine has it: a time is in ticks. */
  numbers: Record<string, number>;
  /** The numbers that are not the sheet's. With any, this is a variant. */
  changed: NumberValues;
  tactics: any[];
  start(runners: number): Race;
  turnName(race: Race): string;
  /** Who may give an order. Empty once the race is finished. */
  toMove(race: Race): Lane[];
  /** Those of `toMove` who have a choice to make. */
  awaited(race: Race): Lane[];
  legalOrders(race: Race, lane: Lane): Order[];
  /** Every order that could be legal, for all that the view shows. Exact for the viewer's own lane. */
  possibleOrders(view: View, lane: Lane): Order[];
  objection(race: Race, lane: Lane, order: Order): Illegal | null;
  defaultOrder(race: Race): Order;
  npcOrder(view: View, lane: Lane, draw: Draw): Order;
  /** Play one turn of legal orders. */
  resolve(race: Race, orders: Orders): { race: Race; events: Happening[] };
  /** Empty until the finish. A disqualified runner has none. */
  places(race: Race): Record<Lane, number>;
  /** What one runner may know, or with null the public. The only door for secrets. */
  view(race: Race, viewer: Lane | null): View;
  /** Amend what `resolve` returned so that the turn ends in these rows. Only in a game that is run in rows. */
  overrule?(race: Race, events: Happening[], rows: Rows): { race: Race; events: Happening[] };
}

/** All that a turn's result depends on, besides the position and the orders. */
type Terms = Pick<Game, "rulings" | "numbers" | "tactics">;

/** What a game registers with `games`. Each shared folder's types add the parts that its scripts look up. */
interface GameParts {
  rules: Rulebook;
  sheet: Record<string, SheetNumber>;
}

interface Rulebook {
  /** The distances that the game is run over, as a race's `game` spells them. */
  ids: string[];
  /** Each ruling's values, the default first. */
  rulings: Record<string, string[]>;
  game(rulings: Rulings, values: NumberValues, tactics: any[]): Omit<Game, "changed">;
}

interface RaceSetup {
  /** One of a rulebook's `ids`. */
  game: string;
  /** Any that are left out take their default. */
  rulings?: Rulings;
  numbers?: NumberValues;
  tactics?: any[];
}

/** All that it takes to run a race again. */
interface RaceScript extends RaceSetup {
  runners: number;
  /** `rulings` are those that change from that turn on, and `ruled` the rows that the GM set at its end. */
  turns: { orders: Orders; rulings?: Rulings; ruled?: Rows | null }[];
}

interface PlayedTurn {
  game: Game;
  before: any;
  orders: Orders;
  events: any[];
  after: any;
}

interface Replayed {
  /** Those played, which stop short of a turn with an illegal order. */
  turns: PlayedTurn[];
  /** The rules and the state for the coming turn. */
  game: Game;
  race: any;
  illegal: { turn: number; lane: Lane; order: Order; objection: Illegal } | null;
}
