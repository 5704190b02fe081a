// What the coach's routes send: see docs/http.md.

type Value = "win" | "loss" | "draw" | "unknown";

/** A line of play, in the words of a request. */
interface Query {
  variant?: string;
  stalemate?: string;
  odds?: string;
  giver?: string;
  fen?: string;
  moves?: string;
}

/** What an address adds to a Query, to say what the user was looking at. */
interface Place {
  variations?: string;
  line?: string;
  ply?: string;
  flip?: string;
}

/** Builds a page of the coach from what its address says. */
type CoachPage = (asked: Record<string, string>, signal: AbortSignal) => Promise<HTMLElement>;

interface GameRecord extends Start {
  line: Ply[];
  white: string | null;
  black: string | null;
  pgn: string;
}

interface PastedSummary extends Omit<GameRecord, "line"> {
  plies: number;
  result: string;
  warning: string | null;
}

type PastedGame = PastedSummary | { error: string; as_chess?: PastedSummary | { error: string } };

interface Standing {
  proved: boolean;
  expected: number;
  centipawns: number | null;
}

interface ReviewedMove extends NamedMove {
  before: Value;
  after: Value;
  best: string | null;
  mark: string | null;
  white: Standing;
  line?: string[];
  refutation?: string[];
}

interface Review {
  white: Standing;
  losing_ply: number | null;
  plies: ReviewedMove[];
  ratings: { white: number; black: number; assumed: boolean } | null;
  pgn: string;
}

interface Analysis {
  lines: { score: number; decided: boolean; depth: number; line: string[]; san: string }[];
  moves: (NamedMove & { value: Value; proof_size: number | null; dtz: number | null })[] | null;
}

interface BookStanding {
  value: Value;
  published?: { claim: Value; source: string } | null;
  proof_size?: number | null;
  plies?: number | null;
}

interface BookPosition extends BookStanding {
  best: string | null;
  moves: (NamedMove & BookStanding)[];
}

interface Puzzle {
  fen: string;
  variant: string;
  stalemate: string;
  san?: string;
  line?: string[];
  solutions?: string[];
  grade?: number;
  themes?: string[];
}

interface StudyVerdict {
  value: Value;
  keys: string[];
  sound: boolean;
  open: number;
}

interface StudyTry extends NamedMove {
  value: Value;
  line: string[];
}

interface Study extends StudyVerdict {
  line: string[];
  tries: StudyTry[];
  duals: { ply: number; others: string[] }[];
  possible_duals: { ply: number }[];
  flaw: (StudyTry & { ply: number }) | null;
  unsettled_ply: number | null;
  depends_on_stalemate: boolean;
  by_stalemate: Record<string, StudyVerdict>;
  pgn: string;
}
