// The parts from which a race in the browser is made.

/** What the build knows of one game. See generator/site/bundles.py. */
interface GameWords {
  distances: Record<string, string>;
  /** Each ruling's answers in words, the usual one first. `voice.numbered` puts the figures in. */
  rulings: Record<string, Record<string, string>>;
  /** The markup of the track. */
  stage: string;
  /** What each order does under the usual rulings (""), and what another ("refresh=all") changes. */
  hints: Record<string, Record<string, string>>;
}

/** By slug. A game's own types add whatever else its `practice.py` gives. */
interface WordsByGame {
  [slug: string]: GameWords;
}
declare const gameWords: WordsByGame;

interface GameParts {
  telling(setup: RaceSetup, cast: Cast): Telling;
  picker(seat: Choosing): Picker;
  orderWords: {
    /** An order as it reads on its own, where a bare number would say too little. */
    alone(race: any, order: Order): string;
    /** The sentence that gives the champion's order as a hint. */
    hint(view: any, order: Order): string;
  };
  /** Only for a game whose players may propose tactics. */
  clubTactics(recorded: RecordedTactic[]): unknown[];
  /** What one of those does. */
  tacticWords(tactic: any): string;
}

/** One thing that happened. Runners stand in its words as tokens: see voice.js. */
type Line = { text: string; why?: string; card?: string; yours: boolean };
/** A sentence of teaching, which is given once. */
type Lesson = { key: string; text: string };
/** What a step of a practice race has, beside what its scene draws. */
type Told = Step & { lines?: Line[]; lesson?: Lesson; call?: string; finish?: boolean; places?: Record<Lane, number> };

/** A game as the browser shows it, for one distance and one cast. `view` is always what a viewer may know. */
interface Telling<View = any, S = any> {
  scene(stage: HTMLElement): Drawing<S>;
  /** Of the coming turn. */
  title(view: View): string;
  /** Empty while there are no places. */
  places(view: View): Record<Lane, number>;
  /** The field at rest. */
  still(view: View): S & Told;
  /** The beginning of the coming turn, which no order can change. It plays while the rivals finish thinking. */
  leadIn(view: View): (S & Told)[];
  /** The rest of the turn. */
  steps(turn: PlayedTurn): (S & Told)[];
  /** What a turn did for you, in a sentence. */
  recap(turn: PlayedTurn): string;
  /** What is worth teaching before your next order, the most pressing first. */
  lessons(game: Game, view: View): Lesson[];
  /** What your order would do if nobody else gave one, and the picture of that. */
  preview(game: Game, view: View, order: Order): { text: string; step: S & Told };
  /** What everyone knows of a runner. */
  facts(view: View, lane: Lane): string;
  /** Beside a runner in the result. */
  outcome(turns: PlayedTurn[], lane: Lane): { mark: string; note: string };
  /** Why the race ended as it did. */
  verdict(turns: PlayedTurn[]): string[];
}

/** A game's tiles or cards, inside the form that takes an order. */
interface Picker {
  prompt: string;
  element: HTMLElement;
  /** `order` is null while what is picked is not yet, or cannot be, an order. `label` is for the button. */
  read(): { order: Order | null; label: string; about: string };
  set(order: Order): void;
  /** A further choice, which stands beside the button. */
  aside?: HTMLElement;
}

/** One runner's place, as a form sees it. */
type Choosing<View = any> = { game: Game<any, View>; view: View; lane: Lane };
