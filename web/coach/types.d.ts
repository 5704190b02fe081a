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
  better?: BetterMove;
  swing: boolean;
  exercise?: Puzzle;
}

interface BetterMove extends NamedMove {
  line: string[];
  found: number;
  difficulty: string;
  rating: number;
}

interface Review {
  variant: string;
  white: Standing;
  losing_ply: number | null;
  plies: ReviewedMove[];
  ratings: { white: number; black: number; assumed: boolean; expected: number } | null;
  pgn: string;
}

interface Analysis {
  lines: { score: number; decided: boolean; depth: number; line: string[]; san: string }[];
  moves:
    | (NamedMove & {
        value: Value;
        proof_size?: number | null;
        dtz: number | null;
        dtm?: number | null;
      })[]
    | null;
}

interface BookStanding {
  value: Value;
  published?: { claim: Value; source: string } | null;
  proof_size?: number | null;
  plies?: number | null;
  score?: number | null;
}

interface BookPosition extends BookStanding {
  best: string | null;
  moves: (NamedMove & BookStanding)[];
}

interface JudgedMove extends NamedMove {
  value: Value;
  proof_size: number | null;
  score: number | null;
}

interface GameHeading extends Record<Color, string> {
  link: string;
  date: number | null;
  result: string;
}

interface ExploredMove extends NamedMove, Record<Color, number> {
  games: number;
  draws: number;
  latest: GameHeading[];
}

interface Players {
  games: number;
  players: { name: string; games: number }[];
}

interface EndingProbe {
  moves: (NamedMove & { value: Value; dtz: number; dtm: number | null })[];
}

interface EndingResults {
  wins: number;
  draws: number;
  losses: number;
  spoiled: number;
  longest: { fen: string; plies: number } | null;
}

interface EndingStats extends EndingResults {
  second: EndingResults;
  zugzwangs: string[];
  zugzwang_counts: { all: number; quiet: number; full_point: number };
  only_moves: (NamedMove & { fen: string; plies: number })[];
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
  /** "hold" for an exercise in avoiding a loss. */
  aim?: string;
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
  text: string;
  fails: boolean;
  depends_on_fifty_moves: boolean;
}

interface StudyChoice {
  ply: number;
  others: string[];
  others_san: string[];
}

interface StudyDefence extends NamedMove {
  ply: number;
  line: string[];
  text: string;
  answers: string[];
  answers_san: string[];
  open: number;
}

interface Study extends StudyVerdict {
  fen: string;
  line: string[];
  san: string;
  cooks: string[];
  key_lines: StudyTry[];
  defences: StudyDefence[];
  set_play: { defences: StudyDefence[] };
  time_wasters: StudyChoice[];
  sound_but_for_time: boolean;
  zugzwangs: number[];
  fifty_moves: boolean;
  depends_on_fifty_moves: boolean;
  other_rule: StudyVerdict;
  wanted_tables: { class: string; core_seconds: number; memory_bytes: number } | null;
  tries: StudyTry[];
  duals: StudyChoice[];
  possible_duals: { ply: number }[];
  flaw: (StudyTry & { ply: number }) | null;
  unsettled_ply: number | null;
  depends_on_stalemate: boolean;
  by_stalemate: Record<string, StudyVerdict>;
  pgn: string;
}

interface Ply {
  /** Those left after it, in a small game. */
  stars?: string[];
}

interface SmallGame extends PositionWithLine {
  fewest: number | null;
  move: string | null;
}

/** A step of a lesson, in which the learner follows one of some lines. */
interface LineStep {
  /** After which the learner is to move, unless `hero` says otherwise. */
  start: Query;
  /** Each one that is accepted, with the replies. */
  lines: string[];
  hero?: Color;
  /** An arrow shows each move. */
  guided?: boolean;
  /** What the lines achieve. Another move is then shown on the board, with why it fails. */
  aim?: "check" | "mate" | "stalemate" | "no-stalemate" | "safe-capture";
}

/** A step that White plays out, freely. */
interface GameStep {
  game: "collect" | "race" | "mate";
  start: Query;
  stars?: string;
  guided?: boolean;
}

/** What the page of a lesson lends to its step. */
interface LessonFrame {
  /** Keeps the progress, and gives the button that leads on. */
  finish: () => Child;
  /** Buttons for the toolbar. */
  tools: Child[];
}

/** A search of the solver's: see docs/status.md. */
interface SearchHeading {
  variant: string;
  stalemate: string;
  fen: string;
  name: string | null;
  attacker: Color;
  state: "running" | "stopped" | "finished";
  stage?: "searching" | "shrinking" | "verifying";
  nodes: number;
  seconds: number;
  line: string[];
  estimate: { positions: number; nodes: number; seconds: number; rising: boolean } | null;
}

interface SearchNode extends NamedMove {
  state: "open" | "won" | "proved" | "refuted";
  work: number;
  left?: number;
  size?: number;
  current?: boolean;
  advice?: "steer" | "aside";
  note?: string;
  children: SearchNode[];
}

interface Search extends SearchHeading {
  tree: SearchNode;
}

type SearchSummary = { path: string } & (SearchHeading | { error: string });
