// What the table page and the bot say to each other. `bot/page/` writes these, and `docs/table-page.md` lists
// the routes. Every string that a person reads is plain text in their language.

/** `10H`, `JK`; in House Thirteen `G1`–`G5`, `R1`–`R5`, `F1`–`F13` and `DEVIL`. */
export type Card = string;

/** An index into `Table.seats`. */
export type SeatNumber = number;

/** Lines of text. An empty line parts paragraphs. */
export type Prose = { text: string; isBold?: true }[][];

/** A button. Tapping it posts `body` to `api/table/KEY/<route>`, which answers with the next `Table`. */
export interface Action {
  label: string;
  route: string;
  body: Record<string, unknown>;
  /** The recommended thing to do, or one that cannot be undone. */
  style?: "best" | "grave";
  /** Ask this first. */
  question?: string;
  /** The cards of the hand that it uses. */
  cards?: Card[];
  /** The label without its cards, to go beside a drawing of them. */
  caption?: string;
  /** What on the table it may also be tapped as: a pile, the die, one of several face-down cards, or a seat. */
  on?: "stock" | "open" | "deck" | "die" | "face down" | SeatNumber;
}

export interface Seat {
  name: string;
  isComputer: boolean;
  /** How many cards it holds. Null if it was not dealt in. */
  cards: number | null;
  /** Its running total in the match, or its points in House Thirteen. May be empty. */
  points: string;
  /** Such as "passed", "dropped", "out, place 1" or "away". May be empty. */
  note: string;
  /** It takes no more part in this round or deal. */
  isOut: boolean;
  /** In the lobby, a computer's level, as a button that steps to the next. */
  level?: Action;
}

/** Something that happened in the deal, as this person may know it. */
export interface Event {
  /** Counts from 0 within a deal. */
  number: number;
  seat: SeatNumber;
  kind:
    | ("play" | "pass" | "chop")
    | ("draw stock" | "draw open" | "discard" | "declare" | "wrong declaration" | "drop")
    | ("draw" | "take" | "lay" | "roll" | "give" | "devil" | "trade" | "leave");
  /** A whole line, with the name in it. */
  text: string;
  /** Those that this person saw. A card that moved face down is not among them. */
  cards: Card[];
  /** Who was chopped, drawn from, given to or traded with. */
  other?: SeatNumber;
  face?: DieFace;
  /** In Thirteen, this play leads a new round. */
  isLead?: true;
  /** A word or two to call out, such as "Chop!" or "Ramee!". */
  call?: string;
}

export type DieFace = "pass" | "devil" | "trade" | "draw two";

/** Cards that belong together. */
export interface Group {
  cards: Card[];
  /** Such as "pure run" or "not a meld". May be empty. */
  name: string;
  mark: "pure" | "meld" | "near" | "none";
}

export interface ThirteenBoard {
  game: "thirteen";
  /** Empty on a lead. */
  toBeat: Card[];
  playedBy: SeatNumber | null;
  /** This person's hand sorted by suit, under rules where that helps. */
  bySuit: Card[];
}

export interface RameeBoard {
  game: "ramee";
  stock: number;
  /** Its top card is last. */
  openPile: Card[];
  cut: Card;
  /** The cards of this deal that are jokers. */
  jokers: Card[];
  /** By seat, what each has taken from the open pile. */
  taken: Card[][];
  /** The card that this person has just drawn. */
  drawn: Card | null;
}

export interface HouseBoard {
  game: "house";
  deck: number;
  /** As rolled in this turn. */
  face: DieFace | null;
  /** By seat, the sets laid. */
  sets: Card[][][];
  /** The cards that this turn's roll brought this person. */
  gained: Card[];
}

/** What this person may do with their cards. `POST pick {cards}` gives it anew for the cards that are lifted. */
export interface Choice {
  /** `Table.turn` when it was worked out. */
  turn: number;
  /** What is asked of them or, for lifted cards that make no move, why not. */
  prompt: string;
  /** What is said unasked: a step of a lesson, or warnings. */
  advice: string[];
  /** Moves, at most four, but every one when they are face-down cards or seats. */
  offers: Action[];
  /** What always has one place: Pass, Pass ahead, Roll, Drop and the like. */
  controls: Action[];
}

/** `POST hint {turn}`. */
export interface Hint {
  offer: Action;
  reason: string;
}

/** `POST groups {groups: Card[][]}` marks a person's own groups of a Ramee hand, and keeps their order. */
export interface Marked {
  groups: Group[];
}

/** `POST review {turn}`: where a `hard` computer would have done clearly better in the deal that has just ended. */
export interface Review {
  verdict: string[];
  moves: { title: string; situation: string[]; groups: Group[]; comparison: Prose }[];
  note: string;
}

export interface Deal {
  /** Names this deal. `GET api/table/KEY?deal=ID&events=N` leaves out its first N events. */
  id: number;
  board: ThirteenBoard | RameeBoard | HouseBoard;
  /** A line or two about the board: the jokers and who cut, or a chop that stands. */
  notes: string[];
  events: Event[];
  /** How many there have been. */
  eventCount: number;
  mover: SeatNumber | null;
  /** When the turn runs out, and how long a whole turn is, in seconds. Null if no clock is running. */
  clock: { deadline: number; length: number } | null;
  /** The hand as it is best laid out. */
  groups: Group[];
  /** Lines about the hand: what it lacks, what it would lose, and moves that were made for its owner. */
  handNotes: string[];
  /** How many cards may be lifted at once. One more puts the earliest back. */
  mostPicks: number;
  hasHint: boolean;
  choice: Choice;
}

/** One line of the lobby's rules: a choice among options, or a number that steps. */
export type Setting =
  | { label: string; options: (Action & { note: string; isChosen: boolean })[] }
  | { label: string; value: number; steps: Action[] };

export interface Lobby {
  game: "thirteen" | "ramee" | "house";
  summary: string;
  /** The game, then its preset if it has several. */
  games: Setting[];
  /** Switches, the match's length, pace and hints. Empty for somebody with no seat. */
  settings: Setting[];
  /** The prices, which a newcomer never has to open. */
  houseRules: Setting[];
  /** Back to the usual prices, if any was changed. */
  reset: Action | null;
  /** Add computer, and Remove computer. */
  computers: Action[];
}

export interface ResultRow {
  /** Null for somebody who played in an endless match, and has no seat at its end. */
  seat: SeatNumber | null;
  name: string;
  place: number;
  score: string;
  /** Empty in a match of one deal. */
  total: string;
  /** What the score is made of. */
  notes: string[];
  /** The hand that it was left with, or in House Thirteen the sets that it laid. */
  groups: Group[];
}

export interface Result {
  headline: string;
  winner: SeatNumber | null;
  /** How the deal ended. */
  ending: string[];
  /** What a lesson or a deal of the day came to. */
  upshot: Prose;
  /** Best first. */
  rows: ResultRow[];
  /** The match's places, who is out, the evening's wins. */
  after: Prose;
}

/** `GET api/table/KEY`. It has an ETag, and answers 304 while nothing has changed. */
export interface Table {
  language: string;
  /** The bot's clock, in seconds since 1970. */
  now: number;
  /** Rises with every lobby, deal, move and result. */
  turn: number;
  /** Names the lobby and the match that it leads to. The page sends it back with every action. */
  match: number;
  phase: "idle" | "lobby" | "playing" | "between deals" | "over";
  over: boolean;
  title: string;
  subtitle: string;
  /** In playing order. */
  seats: Seat[];
  /** Null for an onlooker. */
  me: SeatNumber | null;
  hand: Card[];
  moves: string[];
  /** Lines about the table: a pause, who is waiting, who deals. */
  notes: string[];
  /** The way on: Join, Deal, Resume, Next deal, Rejoin, Rematch. When idle, a game to open. */
  actions: Action[];
  /** What is seldom wanted: Pause, Leave; and between one person's own games, lessons and the deal of the day. */
  menu: Action[];
  lobby: Lobby | null;
  /** In play, and with the result too, so that the last moves can be played out before it is shown. */
  deal: Deal | null;
  result: Result | null;
  /** Whether this person played in a deal that has just ended. */
  hasReview: boolean;
  /** Whether the evening has a score sheet yet. */
  hasScores: boolean;
  inTournament: boolean;
  /** At a table by link, for its own people while it is open: the t.me address that shares it. */
  share: string;
  reactions: {
    /** `POST react {emoji}` sends one. Empty for an onlooker, and for somebody who plays alone. */
    offered: string[];
    /** Seconds between one person's reactions. */
    pause: number;
    /** Each seat's latest, if it is recent. */
    sent: { seat: SeatNumber; emoji: string; at: number }[];
  };
}

/** A 409, or any other 4xx. A 409 has the table as it is now. */
export interface Refusal {
  reason: string;
  /** The table had moved on since the sender looked. */
  isStale?: boolean;
  table?: Table;
  /** For somebody whom Telegram does not show as a member: the address of the table in its group, if any. */
  wayIn?: string;
}

/** `GET api/table/KEY/rules`. */
export interface Rules {
  rules: Prose;
  /** The seal of the shuffle, and the seed of a deal that is over. */
  fairness: string[];
}

/** `GET api/table`: the table at which this person is playing, or else their own. */
export interface Found {
  key: string;
}

/** `GET api/table/KEY/score`. */
export interface Score {
  /** One for each preset played this evening, the latest first. */
  sheets: Sheet[];
  /** Says so if there are none. */
  note: string;
}

export interface Sheet {
  title: string;
  /** A row is one deal, or several early ones added together. */
  rows: { label: string; deals: number }[];
  /** Best first. `scores` and `curve`, the running total, go by row. Higher on the curve is always better. */
  players: { name: string; total: string; scores: string[]; curve: number[] }[];
  bestMoment: string;
}
