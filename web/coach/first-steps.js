// The course for someone who has never played. tests/browser/lesson-steps.test.js solves each step.

/** @type {(game: GameStep["game"], men: string, stars?: string) => GameStep} */
const played = (game, men, stars) => ({
  game,
  start: { variant: game === "mate" ? "chess" : undefined, fen: `${men} w - - 0 1` },
  stars,
});

/** @type {(men: string, stars?: string) => GameStep} */
const collect = (men, stars) => played("collect", men, stars);

/** @type {(fen: string, lines: string[], aim?: LineStep["aim"]) => LineStep} */
const chess = (fen, lines, aim) => ({
  start: { variant: "chess", fen: fen.includes(" ") ? fen : `${fen} w - -` },
  lines,
  hero: "white",
  aim,
});

/** @type {(men: string, lines: string[]) => LineStep} */
const antichess = (men, lines) => ({ start: { fen: `${men} w - -` }, lines });

/** @type {<S>(step: S) => S} */
const guided = (step) => ({ ...step, guided: true });

/** @type {Record<string, (LineStep | GameStep)[]>} */
export const FIRST_STEPS = {
  rook: [
    guided(collect("8/8/8/8/8/8/1R6/8", "b6 f6")),
    collect("8/8/8/8/8/8/8/R7", "a5 d5 d8 h8 h3"),
    collect("8/8/8/8/1R1P4/8/8/8", "f4 f7"),
  ],
  bishop: [
    guided(collect("8/8/8/8/8/8/8/2B5", "f4 c7")),
    collect("8/8/8/8/8/8/8/5B2", "d3 g6 e8 a4"),
    collect("8/8/8/8/8/8/8/2B2B2", "b5 d7 g5 d8"),
  ],
  queen: [
    guided(collect("8/8/8/8/8/8/8/3Q4", "d5 g8")),
    collect("8/8/8/8/3Q4/8/8/8", "a7 a2 g2 g6 e8"),
  ],
  king: [
    guided(collect("8/8/8/8/8/8/8/4K3", "e2 f3")),
    collect("8/8/8/8/3K4/8/8/8", "c5 d6 e6 f5 f3"),
  ],
  knight: [
    guided(collect("8/8/8/8/8/8/8/1N6", "c3 e4")),
    collect("8/8/8/8/8/8/5PPP/6N1", "f3 e5"),
    collect("8/8/8/8/3N4/8/8/8", "f5 e7 c6 a5 b6"),
  ],
  pawn: [
    guided(collect("8/8/8/8/8/4P3/8/8", "e4 e5")),
    collect("8/8/8/8/8/8/3P4/8", "d4 d6"),
    collect("8/8/8/3p4/4p3/3p4/2P5/8"),
  ],
  capture: [
    collect("4b3/8/8/p3n3/8/8/8/R7"),
    collect("8/3r4/1b6/3p4/8/2N5/8/8"),
    chess("6k1/8/8/2q3p1/4N3/8/8/K7", ["Nxc5"]),
    chess("6k1/8/4p3/3n4/8/8/3R3b/K7", ["Rxh2"], "safe-capture"),
  ],
  check: [
    chess("4k3/8/8/8/8/8/8/R5K1", ["Ra8+", "Re1+"], "check"),
    chess("4k3/8/8/8/4N3/8/4P3/6K1", ["Nd6+", "Nf6+"], "check"),
    chess("4r1k1/8/8/8/8/8/8/4K3", ["Kd2", "Kd1", "Kf1", "Kf2"]),
    chess("6k1/8/8/8/8/3B4/5PPP/r5K1", ["Bf1", "Bb1"]),
    chess("6k1/8/8/8/3B4/8/5PPP/r5K1", ["Bxa1"]),
  ],
  castling: [
    guided(chess("4k3/5ppp/8/8/8/8/5PPP/4K2R w K -", ["O-O"])),
    chess("4k3/ppp5/8/8/8/8/PPP5/R3K3 w Q -", ["O-O-O"]),
    chess("4k3/8/b7/8/8/8/PP4PP/R3K2R w KQ -", ["O-O-O"]),
  ],
  promotion: [
    chess("8/4P3/8/8/8/2k5/8/6K1", ["e8=Q"]),
    chess("3r4/4P3/8/8/8/k7/8/6K1", ["exd8=Q"]),
    chess("8/2q1P1k1/8/8/8/8/P7/7K", ["e8=N+ Kg6 Nxc7"]),
  ],
  "en-passant": [
    guided(chess("4k3/3p4/8/4P3/8/8/8/4K3 b - -", ["d5 exd6"])),
    chess("4k3/6p1/8/4pP2/8/8/8/4K3 b - -", ["g5 fxg6"]),
  ],
  mate: [
    chess("6k1/5ppp/8/8/8/8/8/R5K1", ["Ra8#"], "mate"),
    chess("4k3/R7/8/8/8/8/8/4K2R", ["Rh8#"], "mate"),
    chess("4k3/8/4K3/8/7Q/8/8/8", ["Qe7#", "Qh8#"], "mate"),
    chess("3k4/8/3K4/8/8/8/8/7R", ["Rh8#"], "mate"),
    chess("6rk/6pp/8/6N1/8/8/8/6K1", ["Nf7#"], "mate"),
    { start: { variant: "chess", moves: "e4 e5 Bc4 Nc6 Qh5 Nf6" }, lines: ["Qxf7#"], aim: "mate" },
  ],
  stalemate: [
    guided(chess("7k/8/8/8/8/8/8/1K4Q1", ["Qg6"], "stalemate")),
    chess("k7/2K5/8/8/8/4Q3/8/8", ["Qa3#"], "mate"),
    chess("8/5P1k/5K2/8/8/8/8/8", ["f8=R"], "no-stalemate"),
  ],
  "two-rooks": [played("mate", "8/2k5/7R/8/8/8/8/4K1R1"), played("mate", "8/8/8/3k4/8/8/8/R3K2R")],
  "queen-mate": [played("mate", "3k4/7Q/8/8/4K3/8/8/8"), played("mate", "8/8/8/4k3/8/8/8/3QK3")],
  "rook-mate": [played("mate", "3k4/7R/8/4K3/8/8/8/8"), played("mate", "8/8/8/4k3/8/8/8/R3K3")],
  race: [
    played("race", "8/6pp/8/8/8/8/PP6/8"),
    played("race", "8/2pppp2/8/8/8/8/2PPPP2/8"),
    played("race", "8/pppppppp/8/8/8/8/PPPPPPPP/8"),
  ],
  hunt: [
    played("race", "8/2ppp3/8/8/8/8/8/R7"),
    played("race", "8/3pp3/8/8/8/8/8/1N6"),
    played("race", "8/pppppppp/8/8/8/8/8/3Q4"),
  ],
  "give-away": [
    antichess("8/2p5/3p4/8/3R2p1/8/8/8", ["Rxd6 cxd6"]),
    antichess("8/8/8/r7/2P2P2/8/8/8", ["c5 Rxc5 f5 Rxf5", "f5 Rxf5 c5 Rxc5"]),
    antichess("1b6/8/8/8/P3P3/8/2P5/8", ["e5 Bxe5 c3 Bxc3 a5 Bxa5"]),
  ],
};

/** Each chapter's lessons in order, with the piece that pictures each. */
export const COURSE = {
  pieces: { rook: "wr", bishop: "wb", queen: "wq", king: "wk", knight: "wn", pawn: "wp" },
  games: { capture: "bp", race: "wp", hunt: "wn" },
  rules: { check: "bk", castling: "wk", promotion: "wq", "en-passant": "bp" },
  mates: { mate: "bk", stalemate: "bk", "two-rooks": "wr", "queen-mate": "wq", "rook-mate": "wr" },
  antichess: { rules: "bq", "give-away": "bb" },
};

export const COURSE_LESSONS = Object.values(COURSE).flatMap(Object.keys);
