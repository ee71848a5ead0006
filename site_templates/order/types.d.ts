// What the order page is given, as the build and the referee write it, and what it keeps.
declare namespace Ordering {
  type Plan = { order: string; conditions: string[] }[];
  type Offer = { order: string; hint: string; group: string; preview: string };
  type Form = { prompt: string; offers: Offer[]; picks: Offer[]; hand: string[] | null; secret_hand: boolean; most_picks: number };
  type Table = { caption: string; head: string[]; rows: string[][] };
  type LaterTurn = { turn: string; title: string; form: number; conditions: string };

  interface Seat {
    lane: number;
    member: string;
    name: string;
    form: number;
    is_in: boolean;
    note: string | null;
    awaited: boolean;
    has_choice: boolean;
    news: string[];
    happened: string[];
    later: LaterTurn[];
    conditions: string;
    pressed: string[] | null;
    played: Record<string, string | null>;
    has_standing: boolean;
  }

  interface Race extends TryIt.Race {
    name: string;
    title: string;
    id: string;
    edition: number;
    slug: string;
    turn: string;
    turn_title: string;
    takes_standing: boolean;
    /** How a variant differs from the sheet. */
    differences: string[];
    deadline: string | null;
    deadline_text: string | null;
    remark: string | null;
    meeting: string;
    closed: boolean;
    table: Table | null;
    track: { caption: string; cells: (number | null)[][] } | null;
    runners: Record<string, string>;
    forms: Form[];
    seats: Seat[];
    farewells: Record<string, string>;
  }

  /** A race that is over, with a sentence for each member who is still to be told. */
  type Ended = { name: string; title: string; told: Record<string, string> };

  interface Desk {
    sealed: boolean;
    repository: string | null;
    issues: boolean;
    email: string | null;
    members: Record<string, string>;
    link_checks: Record<string, string>;
    /** What the site has in place of an id that is not for the public, by that id's checksum. */
    aliases?: Record<number, string>;
    races: Race[];
    ended: Ended[];
    at: string;
  }

  /** One that an earlier version sealed lacks the optional keys. */
  interface Note {
    hand: string[] | null;
    legal: string[] | null;
    counts: string | null;
    written: string | null;
    refused: string | null;
    on_file?: { turn: string; plan: string; written: string; stated?: string; has_press?: boolean; warning?: string }[];
    picked?: string[];
    press?: string | null;
    never?: string[];
    missed?: boolean;
    standing?: string | null;
  }

  /** One player's place in one race. A plain club has no notes. */
  type Entry = { race: Race; seat: Seat; note: Note | null };

  type Way = "pull" | "mail" | "copy" | "download";
  /** `written` is in milliseconds. Of two orders for one turn, the referee counts the one written later. */
  type Order = { plan: Plan; picked: string[]; press: string; written: number };
  type Unsent = Order & { pressIsNew: boolean };
  /** `refused` and `wasIn` are what the site said of earlier orders when this one went. */
  type Handed = Order & { way: Way; refused: string | null; wasIn: boolean };
  type Outgoing = Order & { entry: Entry; turn: string; title: string };

  /** What this tab knows about one turn and the site does not. `entry` is the race as it was last seen. */
  interface Slot {
    entry: Entry;
    turn: string;
    title: string;
    unsent: Unsent | null;
    handed: Handed | null;
    again: boolean;
  }

  /** What became of a choice in the race with that id. */
  type Notice = { race: string; text: string };

  /** `pull` and `mail` are links, or null where that way is closed or the link would be too long. */
  type Parcel = { orders: Outgoing[]; name: string; file: string; text: string; pull: string | null; mail: string | null };

  /** A piece of the page, which `update` brings into line with the choices and the clock. */
  type Part = { element: HTMLElement; update(): void };
}

declare function make<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name];

declare function showLocalTime(element: HTMLTimeElement): void;

declare const plans: {
  lone(order: string): Ordering.Plan;
  words(race: Ordering.Race, plan: Ordering.Plan): string;
  shorthand(race: Ordering.Race, plan: Ordering.Plan): string;
  fromShorthand(race: Ordering.Race, text: string): Ordering.Plan;
  editor(
    race: Ordering.Race,
    title: string,
    offers: Ordering.Offer[],
    allowed: string,
    plan: Ordering.Plan,
    changed: (plan: Ordering.Plan) => void,
  ): HTMLElement;
};

declare const post: {
  linkCheck(secret: Uint8Array): Promise<string>;
  openNote(secret: Uint8Array, address: (string | number)[], sealed: string | null): Promise<Ordering.Note | null>;
  sealOrder(secret: Uint8Array, address: (string | number)[], order: string, written: string, press: string): Promise<string>;
  orderFile(fields: Record<string, string>): string;
  readable(fields: Record<string, string>): string;
  checksum(text: string): number;
  mailCode(file: string): string;
};
