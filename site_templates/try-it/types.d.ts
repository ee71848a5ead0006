declare namespace TryIt {
  /** What is public of a running race, under the names that the order page's data has. */
  interface Race {
    id: string;
    edition: number;
    turn: string;
    game: string;
    slug: string;
    rulings: Rulings;
    numbers: NumberValues;
    tactics: RecordedTactic[];
    runners: Record<Lane, string>;
    position: any;
  }

  /** `hand` is in the cards' printed names, where the page knows it. `order` is the one that they have in mind. */
  type Player = { lane: Lane; hand: string[] | null; order: Order | null };
}

interface GameParts {
  /** Only for a game with hidden hands. In any other, the public view serves as the race. */
  secrets: Secrets;
}

interface Secrets<Race = any, View = any> {
  /** The public view, with one runner's hand filled in from the cards' printed names. */
  knowing(view: View, lane: Lane, hand: string[]): View;
  isSecret(view: View, lane: Lane): boolean;
  /** The race in which everyone holds every card that they might. */
  widest(game: Game, view: View): Race;
  /** A race that fits the view, and in which the orders can be played. */
  fitting(game: Game, view: View, orders: Orders): Race;
}
