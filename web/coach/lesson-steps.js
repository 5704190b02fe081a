// What each lesson plays. The words of step N are the text `lesson.NAME.N`.

import { FIRST_STEPS } from "./first-steps.js";

const TORNGREN = "8/8/p7/8/8/8/7P/8 w - - 0 1";
const TO_THE_SEVENTH = "h3 a5 h4 a4 h5 a3 h6 a2 h7";
const OPEN_FILE = "e4 d6 d4 e5 dxe5 dxe5";

/** @type {(moves: string, line: string) => LineStep} */
const bronstein = (moves, line) => ({ start: { moves }, lines: [line], guided: true });

/** @type {Record<string, (LineStep | GameStep)[]>} */
export const LESSONS = {
  ...FIRST_STEPS,
  rules: [
    { start: { moves: "e3 b5" }, lines: ["Bxb5"] },
    { start: { fen: "7r/8/8/3k4/8/2N5/P7/8 w - - 0 1" }, lines: ["Nxd5"] },
    { start: { fen: "k7/8/8/8/8/8/8/1R6 w - - 0 1" }, lines: ["Rb7 Kxb7", "Rb8 Kxb8"] },
    { start: { fen: "8/P7/8/8/8/8/8/7r w - - 0 1" }, lines: ["a8=K"] },
    { start: { fen: "8/8/p7/8/P7/8/8/7n w - - 0 1" }, lines: ["a5 Ng3"] },
  ],
  torngren: [
    { start: { fen: TORNGREN }, lines: [TO_THE_SEVENTH] },
    { start: { fen: TORNGREN, moves: `${TO_THE_SEVENTH} a1=R` }, lines: ["h8=B Ra2 Ba1 Rxa1"] },
    { start: { fen: TORNGREN, moves: `${TO_THE_SEVENTH} a1=K` }, lines: ["h8=R"] },
  ],
  bronstein: [
    bronstein(
      "d4",
      `e5 dxe5 Qg5 Qxd7 Bxd7 Bxg5 Kd8 Bxd8 a6 Bxc7 Ra7 Bxb8 b6 Bxa7 a5 Bxb6 g6 Bxa5 Bb4 Bxb4 Ne7
       Bxe7 Rf8 Bxf8 h6 Bxh6 g5 Bxg5 f6 Bxf6 Bh3 Nxh3`,
    ),
    bronstein(
      "d3",
      `g5 Bxg5 Bg7 Bxe7 Bxb2 Bxd8 Bxa1 Bxc7 Bc3 Bxb8 Rxb8 Nxc3 d5 Nxd5 Nf6 Nxf6 Rg8 Nxe8 Rxg2 Bxg2
       f6 Bxb7 Rxb7 Nxf6 Rb8 Nxh7 Rb1 Qxb1 Bb7 Qxb7 a6 Qxa6`,
    ),
    bronstein(
      "e4",
      `b5 Bxb5 Nf6 Bxd7 Nxe4 Bxe8 Qxd2 Qxd2 Nxd2 Kxd2 Rg8 Bxf7 c5 Bxg8 g6 Bxh7 e5 Bxg6 e4 Bxe4 Nc6
       Bxc6 Bb7 Bxb7 Rc8 Bxc8 a6 Bxa6 c4 Bxc4 Ba3 Nxa3`,
    ),
    bronstein(
      "e4 b5 Bxb5 Nf6 Bxd7 Nxe4 Bxc8",
      `Nxd2 Bxd2 Qxd2 Qxd2 Na6 Bxa6 Rc8 Bxc8 f5 Bxf5 Rg8 Bxh7 c5 Bxg8 e6 Bxe6 c4 Bxc4 a6 Bxa6 g5
       Qxg5 Kd8 Qxd8 Be7 Qxe7`,
    ),
  ],
  odds: [
    { start: { odds: "knight", moves: "e4 e5 Bc4 Nc6 Qh5" }, lines: ["g6", "Qe7", "Qf6", "Nh6"] },
    { start: { odds: "knight", moves: `${OPEN_FILE} Nf3` }, lines: ["Qxd1+ Kxd1"] },
    { start: { odds: "knight", moves: OPEN_FILE }, lines: ["Qe2", "Qf3", "Qh5", "Bd3", "Bd2"] },
    { start: { odds: "pawn", giver: "black", moves: "e4 e5" }, lines: ["Qh5+ g6 Qxe5+"] },
  ],
};
