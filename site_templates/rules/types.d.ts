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
/** Seeded chance: each call gives the next number from 0 to n - 1. */
type Draw = (n: number) => number;
/** Why an order cannot be played: the engine's class as `kind`, with its rule and fields. Or `Unreadable`. */
type Illegal = { kind: string; rule: string; [field: string]: unknown };

/** A game under its rulings and tactics. No method changes what it is given. */
interface Game<Race = any, View = any, Happening = any> {
  slug: "sprint-finish" | "hundred-metres";
  /** Every ruling, defaults included. */
  rulings: Rulings;
  tactics: Hundred.Tactic[];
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

interface RaceSetup {
  /** "800m", "1500m" or "100m". */
  game: string;
  /** Any that are left out take their default. */
  rulings?: Rulings;
  tactics?: Hundred.Tactic[];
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

declare namespace Sprint {
  /** "overtake-3", "save-energy" and so on. */
  type Card = string;
  type Play = { kind: "Play"; card: Card; joker: boolean; target: Card | null };
  type Reading = { kind: "Choose"; cards: Card[] } | Play | { kind: "Pass" };
  /** A play or a pass with its cards as numbers in the deck, or -1 for none. */
  type Move = { card: number; spends: number; target: number; order: Order };

  interface Runner {
    hand: Card[];
    /** Oldest first. */
    spent: Card[];
    /** Cards in the hand that everyone saw a Refresh bring back. */
    returned: Card[];
    energy: number;
    dipped: boolean;
  }
  /** `turn` is the coming one, and `runners` are in lane order. */
  type Race = { turn: number; rows: Rows; runners: Runner[] };
  type RunnerView = Omit<Runner, "hand"> & { cards_left: number; hand: Card[] | null };
  /** `boxed` lists who would be boxed if their card came up now. */
  type Position = { turn: number; rows: Rows; boxed: Lane[]; runners: RunnerView[] };

  type Effort = { printed: number; energy: number; holders: Lane[]; pacers: Lane[]; strength: number };
  type Hurdle = { lanes: Lane[]; cost: number; holders: Lane[]; pacers: Lane[] };
  type How = "clear" | "dip" | "outside-dip" | "out-dipped" | "dead-heat" | "inside" | "outside";
  type Finished = { kind: "Finished"; lanes: Lane[]; place: number; how: How; level_with: Lane[] };
  type Event =
    | { kind: "Grouped"; lanes: Lane[]; cards: number; row: number }
    | { kind: "HeldLine" | "IncreasedPace" | "Dipped"; lane: Lane }
    | { kind: "SavedEnergy" | "WastedEnergy"; lane: Lane; energy: number }
    | { kind: "Refreshed"; lane: Lane; cards: Card[] }
    | { kind: "Passed"; lane: Lane; cards_left: number }
    | { kind: "Boxed"; lane: Lane; ahead: Lane; outside: Lane; stopped: boolean }
    | { kind: "Overtook"; lane: Lane; effort: Effort; passed: Hurdle[]; stopped_by: Hurdle | null; rows: Rows }
    | { kind: "WentClear"; lane: Lane; effort: Effort; of: Lane[]; rows: Rows }
    | { kind: "MovedAlongside"; lane: Lane; effort: Effort | null; beside: Lane[]; rows: Rows }
    | { kind: "StayedInFront"; lane: Lane; effort: Effort | null }
    | { kind: "Overruled"; rows: Rows; instead_of: Rows }
    | Finished;
}

declare namespace Hundred {
  /** Time in 1/3000 s, always whole. */
  type Ticks = number;
  type Stage = "start" | "pu" | "tactic" | "finished";
  /** `changes` pairs a mark with the change before the block that starts there. */
  type Tactic = { name: string; ratified: boolean; changes: [number, Ticks][]; when_overtaken: Ticks };
  type Reading =
    | { kind: "Pick"; number: number }
    | { kind: "Relax" }
    | { kind: "Burst"; at: number }
    | { kind: "Respond" }
    | { kind: "Reserve"; until: number }
    | { kind: "Proposed"; name: string };
  /** A tactic as the run-in takes it. `mark` is a Burst's or a Reserve's. */
  type Plan = { kind: Reading["kind"]; mark: number; proposed: Tactic | null };

  /** `times` are those at 30 m, 40 m and so on. */
  type Runner = { false_starts: number; delay: Ticks; pace: Ticks; times: Ticks[] };
  /** Nothing in it is secret, so it is its own view. */
  type Race = { stage: Stage; recalls: number; runners: Runner[]; disqualified: Lane[] };

  type Change = [cause: string, change: Ticks];
  type Finished = { kind: "Finished"; lanes: Lane[]; place: number; time: Ticks };
  type Event =
    | { kind: "FalseStart"; lane: Lane; number: number; next_highest: number }
    | { kind: "Disqualified"; lane: Lane }
    | { kind: "Started"; lane: Lane; number: number; highest: number; delay: Ticks }
    | { kind: "PickedUp"; lane: Lane; pu: number; position: number; base: Ticks; delay: Ticks; pace: Ticks }
    | { kind: "RanBlock"; lane: Lane; mark: number; changes: Change[]; pace: Ticks; time: Ticks }
    | { kind: "Overtook"; lane: Lane; mark: number; passed: Lane[] }
    | { kind: "BurstFailed" | "Responded"; lane: Lane; mark: number }
    | Finished;
}
