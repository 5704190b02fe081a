// What the club's routes send: see docs/http.md.

type ClubPage = (
  asked: Record<string, string>,
  signal: AbortSignal,
  table: TableInfo,
) => Promise<HTMLElement>;

interface Member {
  name: string;
  games: number;
  rating?: number | null;
  retired?: boolean;
}

interface Phone {
  name: string;
  code: number;
  admitted: boolean;
}

interface TournamentTerms {
  id: string;
  name: string;
  created: number;
  version: number;
  system: "swiss" | "round-robin" | "open" | "simul";
  variant: string;
  automatic: boolean;
  finished: boolean;
}

interface Club {
  names: string[];
  tournaments: (TournamentTerms & { round: number; entrants: number })[];
}

interface Entrant {
  name: string;
  away: boolean;
  wooden: boolean;
  rank: number;
  points: number;
  tiebreak: number;
  wins: number;
  draws: number;
  losses: number;
}

/** As much of a game as a result needs. */
interface Meeting {
  white: string;
  black: string;
  odds: string | null;
  giver: Color | null;
}

/** In a bye, `game` and `black` are null. */
interface Pairing extends Meeting {
  round: number;
  board: number;
  game: string;
  wooden: boolean;
  result: string;
}

interface SmallBoard extends Pick<
  GameState,
  "id" | "version" | "fen" | "plies" | "result" | "clock" | "away"
> {
  last: string | null;
}

interface Tournament extends TournamentTerms {
  round: number;
  complete: boolean;
  giver: string | null;
  players: Entrant[];
  pairings: Pairing[];
  boards: SmallBoard[];
}

/** Where a pupil stands. */
interface PupilsPlace extends Phone {
  tournament?: TournamentTerms;
  away?: boolean;
  pairing?: (Pairing & { color: Color; seat?: string }) | null;
}

declare module "*/d3-dsv.mjs" {
  export function dsvFormat(delimiter: string): {
    parseRows(text: string): string[][];
    formatRows(rows: string[][]): string;
  };
}
