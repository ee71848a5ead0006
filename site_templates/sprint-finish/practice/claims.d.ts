// What can be said of a Sprint Finish, before it is put into words. `turn` counts from 1.

declare namespace Sprint {
  type Places = Record<Lane, number>;
  /** The card that made a move, and the saved energy that went into it. */
  type Means = { order: Order; energy: number };

  /** `alone` is the outright lead, as against a place in the front row. Nobody took either away afterwards. */
  type Lead = { lane: Lane; alone: boolean } & (
    | { how: "from the gun" }
    | { how: "by ruling"; turn: number }
    | { how: "took" | "won back" | "went clear"; turn: number; means: Means }
  );

  /** One thing that a runner did or suffered in a turn. */
  type Deed =
    | { what: "was passed"; by: Lane[] }
    | { what: "passed" | "drew alongside"; others: Lane[]; means: Means }
    | { what: "was boxed" | "made no move" };

  type Claim =
    | ({ kind: "Led" } & Lead)
    | { kind: "DeadHeat"; lanes: Lane[] }
    | { kind: "RuledOn"; turn: number }
    | { kind: "SettledInRow"; finished: Finished }
    | { kind: "Finished"; lane: Lane; places: Places }
    | { kind: "BestPlace"; lane: Lane; turn: number; places: Places }
    | { kind: "LostCards"; lane: Lane; cards: number }
    | { kind: "LastTurn"; lane: Lane; deeds: Deed[] }
    | { kind: "Chose"; lane: Lane; cards: number; places: Places }
    | { kind: "WasBoxed"; lane: Lane }
    | { kind: "GotAhead"; lane: Lane; others: Lane[] }
    | { kind: "Placed"; lane: Lane; was: Places; now: Places };
}
