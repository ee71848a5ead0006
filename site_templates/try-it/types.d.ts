declare namespace TryIt {
  /** What is public of a running race, under the names that the order page's data has. */
  interface Race {
    id: string;
    edition: number;
    turn: string;
    game: string;
    slug: string;
    rulings: Rulings;
    tactics: RecordedTactic[];
    runners: Record<Lane, string>;
    position: any;
  }

  /** `hand` is in the cards' printed names, where the page knows it. `order` is the one that they have in mind. */
  type Player = { lane: Lane; hand: string[] | null; order: Order | null };
}
