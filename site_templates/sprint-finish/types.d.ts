// The shapes that this game's scripts share. Whatever the engine also has keeps the engine's names.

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

  /** Cards are numbers in the deck. `turns` has the moves wanted on turns 2 to 8: in front, behind, and boxed. */
  type Habit = { cards: number[]; sizes: number[]; turns: Move[][][] };
}

interface SprintStep extends Step {
  /** Metres run by the leaders. */
  mark: number;
  where: string;
  rows: Rows;
  boxed: Lane[];
  /** Whom the step is about. */
  lanes: Lane[];
  card?: string;
  energy?: Record<Lane, number>;
  /** Where a card would take you: a row, or half-way between two, and a place from the inside. */
  aim?: [row: number, place: number];
}

interface WordsByGame {
  "sprint-finish": GameWords & {
    cards: Record<Sprint.Card, string>;
    readyMade: Sprint.Card[];
    /** How far past the finish line each distance starts. */
    starts: Record<string, number>;
  };
}
