// What the server sends: see docs/http.md.

type Color = "white" | "black";
type Seats = Partial<Record<Color, string>>;
type Child = Node | string | null | undefined | false;

/** Builds a page, and undoes whatever it started once `signal` aborts. */
type Page = (path: string[], signal: AbortSignal) => Promise<HTMLElement>;

/** As much of an EventSource as the pages use. */
interface Stream {
  onmessage: ((event: MessageEvent) => unknown) | null;
  onerror: ((event: Event) => unknown) | null;
  close(): void;
}

/** Whoever answers the routes: the server, or the site's workers. */
interface Host {
  request(path: string, options?: RequestInit): Promise<Response>;
  listen(id: string, kind: string): Stream;
}

interface TableInfo {
  version: string;
  host: boolean;
  lan: string | null;
  ladders: Record<string, Rung[] | undefined>;
}

/** With its start for either giver. */
interface Rung {
  odds: string;
  white: string;
  black: string;
}

/** The table's choice for a game against the computer. */
interface Difficulty {
  level: number;
  odds: string;
  giver: "computer" | "human" | null;
  first: boolean;
  streak: number;
  change: number;
}

interface NamedMove {
  uci: string;
  san: string;
}

interface Ply extends NamedMove {
  fen: string;
}

interface Start {
  variant: string;
  stalemate: string;
  start: string;
  odds: string | null;
  giver: Color | null;
}

interface Position {
  fen: string;
  turn: Color;
  moves: NamedMove[];
  result: string;
  reason: string | null;
  check: string | null;
  victims: string[];
}

interface PositionWithLine extends Position, Start {
  line: Ply[];
}

interface Player {
  kind: "human" | "computer";
  name: string;
  level: number | null;
  time: number | null;
  increment: number;
  hints: boolean;
}

interface GameSummary extends Start {
  id: string;
  created: number;
  seating: "apart" | "together" | "facing";
  imported: boolean;
  counted?: boolean;
  tournament?: string;
  white: Player;
  black: Player;
  fen: string;
  plies: number;
  result: string;
  reason: string | null;
}

interface Offer extends Partial<Start> {
  kind: "draw" | "takeback" | "hints" | "rematch" | "pause";
  swap?: boolean;
  by: Color;
}

interface GameState extends GameSummary, Position {
  version: number;
  history: string[];
  last: Ply | null;
  clock: {
    white: number | null;
    black: number | null;
    running: Color | null;
    paused: boolean;
    agreed: boolean;
  } | null;
  adapts: { level: boolean; odds: boolean; next: Difficulty | null } | null;
  away: Color[];
  away_after: number;
  offer: Offer | null;
  declined: string | null;
  hint: string | null;
  rematch: { id: string; swap: boolean } | null;
  pending?: { victim: string; chooser: Color; moves: string[] };
}

interface Pair {
  wins: [number, number];
  draws: number;
  next: { odds: string; giver: number | null } | null;
}

declare module "*/cm-chessboard/src/Chessboard.js" {
  export class Chessboard {
    constructor(container: HTMLElement, options: object);
    setPosition(fen: string, animated: boolean): Promise<void>;
    destroy(): void;
  }
}
