export type Variant = "antichess" | "giveaway" | "suicide" | "takeme" | "codrus" | "chess";

/** For the side to move; for a listed move, for the side that makes it. */
export type Value = "win" | "loss" | "draw";

/** "*" while the game goes on. */
export type Result = "1-0" | "0-1" | "1/2-1/2" | "*";

/** With nothing given, the start of antichess. */
export interface Position {
  variant?: Variant;
  /** What having no move is worth in antichess; each variant has its default. */
  stalemate?: "win" | "fewer" | "joint" | "draw";
  fen?: string;
  /** Played first, in SAN or UCI: `"1. e3 b5"` or `["e2e3", "b7b5"]`. */
  moves?: string | readonly string[];
}

export interface Move {
  uci: string;
  san: string;
}

export interface Moves {
  fen: string;
  turn: "white" | "black";
  moves: Move[];
  result: Result;
  reason:
    | "no-pieces"
    | "stalemate"
    | "king-captured"
    | "checkmate"
    | "repetition"
    | "fifty-moves"
    | "dead"
    | null;
}

/** The legal moves, and whether the game is over. */
export function moves(position?: Position): Promise<Moves>;

export interface WorkOptions {
  /** In seconds. */
  time?: number;
  nodes?: number;
  /** 1 by default. */
  threads?: number;
  /** In megabytes, up to 1024: by default 16 to search, and 128 to solve. */
  hash?: number;
  /** Whether to use the book of proofs; true by default. */
  book?: boolean;
  /** Whether to use tablebases, building those of up to three men; true by default. */
  tables?: boolean;
  /** Stops the work, which then answers with what it has. */
  signal?: AbortSignal;
}

export interface SearchOptions extends WorkOptions {
  depth?: number;
  /** How many of the best moves to report; 1 by default. */
  lines?: number;
  /** From 1, which a child beats, to the default 10, full strength. */
  level?: number;
  /** In chess at full strength, set traps for a person of this rating. */
  opponent?: number;
  /** Fixes the choices of the lower levels, which otherwise vary. */
  seed?: number;
  /** Hears the analysis so far whenever it changes, and the last one too. */
  onProgress?: (analysis: Analysis) => void;
}

/** The engine's opinion, for the side to move. It is never a proof. */
export interface Line {
  /** In UCI; null when no move is legal. */
  move: string | null;
  line: string[];
  /** In centipawns. */
  score: number;
  /** Moves to a forced end that is seen: above 0 for a win. */
  mate: number | null;
  /** The search sees a forced end, or reaches a won position of the tablebases or the book. */
  decided: boolean;
  /** Estimated, in thousandths. */
  wdl: [win: number, draw: number, loss: number];
  depth: number;
}

export interface Analysis extends Line {
  /** The best first. */
  lines: Line[];
  nodes: number;
  /** In seconds. */
  time: number;
  result: Result;
}

/** The engine's best move. With no limit and no signal, it thinks for two seconds. */
export function search(position?: Position, options?: SearchOptions): Promise<Analysis>;

export interface SolveOptions extends WorkOptions {
  /** Go on, within the limits, to find the quickest win. */
  shortest?: boolean;
}

export interface Solution {
  /** "unknown" when it was stopped first. */
  value: Value | "unknown";
  /** The verifier accepted the proof. True of every win and loss, and of most draws. */
  verified: boolean;
  move?: string;
  line?: string[];
  nodes: number;
  proof_size: number;
  cannot_win: boolean;
  cannot_lose: boolean;
  seconds: number;
  /** With `shortest`: the length of the quickest win found, and whether none can be quicker. */
  plies?: number;
  quickest?: boolean;
}

/** Proves who wins, in any variant but chess. With no limit, it goes on until it knows. */
export function solve(position?: Position, options?: SolveOptions): Promise<Solution>;

export interface Ending {
  /** Respects the position's fifty-move clock. */
  value: Value;
  /** Ignores that clock: 2 a win, 1 a win that the fifty-move rule spoils, 0 a draw, -1, -2. */
  wdl: -2 | -1 | 0 | 1 | 2;
  /** Plies to the next capture, pawn move or end; signed like `wdl`. */
  dtz: number;
  /** Plies to the end of the game, without the fifty-move rule; null if that is slow to find. */
  dtm: number | null;
}

export interface Probe extends Ending {
  fen: string;
  move: string | null;
  /** The best first. */
  moves: (Move & Ending)[];
}

/**
 * Looks up an ending of up to four men, building and keeping any tablebase that it lacks. If the
 * signal stops that, it rejects with the signal's reason.
 */
export function probe(position: Position, options?: { signal?: AbortSignal }): Promise<Probe>;

export interface PredictOptions {
  /** The player's, on lichess's scale; 1500 by default. The model knows 800 to 2400. */
  rating?: number;
}

export interface Prediction {
  /** Every legal move, the likeliest first. */
  moves: (Move & { probability: number })[];
}

/**
 * How likely a person is to play each move. It is for chess alone, which is its default. The moves
 * that led to the position count too, so give them if you can.
 */
export function predict(
  position?: Position & { variant?: "chess" },
  options?: PredictOptions,
): Promise<Prediction>;
