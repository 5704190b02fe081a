// Every step of every lesson can be done as its words say. The routes judge, and no page is opened.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { COURSE_LESSONS, FIRST_STEPS } from "../../web/coach/first-steps.js";
import { LESSONS } from "../../web/coach/lesson-steps.js";
import { en } from "../../web/text/en.js";
import "../../web/text/coach.js";
import { Server, SERVER_ONLY } from "./support.js";

const STEPS = Object.entries(LESSONS).flatMap(([name, steps]) =>
  steps.map((step, index) => ({ ...step, name, id: `${name}.${index + 1}` })),
);
const stepsOf = (game) => STEPS.filter((step) => step.game === game);
const RACES_EACH = 3;

const server = new Server();
const queryOf = ({ start }, moves) => ({ ...start, moves: [start.moves, ...moves].join(" ") });
const positionOf = (step, ...moves) => server.api("position", queryOf(step, moves));
const smallGameOf = (step, moves, more) =>
  server.api("small-game", {
    ...queryOf(step, moves),
    game: step.game,
    stars: step.stars,
    ...more,
  });

const isCapture = ({ san }) => san.includes("x");
const answers = (move, next) =>
  next.moves.some(({ uci }) => uci.slice(2, 4) === move.uci.slice(2, 4));

/** What the words ask of the learner's first move: by the step, else its aim, else its lesson. */
const ASKED = {
  check: (move, next) => next.check,
  mate: (move, next) => next.reason === "checkmate",
  stalemate: (move, next) => next.reason === "stalemate",
  "no-stalemate": (move, next) => move.uci[4] && next.result === "*",
  "safe-capture": (move, next) => isCapture(move) && !answers(move, next),
  "capture.3": (move, next) => !next.fen.includes("q"),
  "check.3": ({ san }) => san[0] === "K",
  "check.4": (move) => move.san[0] !== "K" && !isCapture(move),
  "check.5": isCapture,
  castling: ({ san }) => san.startsWith("O-O"),
  "promotion.1": ({ san }) => san.includes("=Q"),
  "promotion.2": (move) => isCapture(move) && move.san.includes("=Q"),
  "promotion.3": ({ san }) => san.endsWith("=N+"),
  "en-passant": isCapture,
};

/** Every line in which each of Black's moves is a capture, and White runs out of men. */
async function feedings(step, ...line) {
  const { moves, turn, reason, result } = await positionOf(step, ...line);
  if (reason) return reason === "no-pieces" && result === "1-0" ? [line.join(" ")] : [];
  const tries = turn === "white" ? moves : moves.filter(isCapture);
  return (await Promise.all(tries.map(({ san }) => feedings(step, ...line, san)))).flat();
}

describe("the lessons", SERVER_ONLY, () => {
  before(() => server.start());
  after(() => server.close());

  test("each has its words and its place in the course", () => {
    for (const { name, id } of STEPS) assert.ok(en[`lesson.${name}`] && en[`lesson.${id}`], id);
    assert.deepEqual([...COURSE_LESSONS].sort(), [...Object.keys(FIRST_STEPS), "rules"].sort());
  });

  test("every line is legal, and the studies win", async () => {
    for (const step of stepsOf(undefined)) {
      const { turn } = await positionOf(step);
      for (const line of step.lines) {
        const end = await positionOf(step, line);
        if (!["torngren", "bronstein"].includes(step.name)) continue;
        const { value } = await server.api("verdict", queryOf(step, [line]));
        assert.equal(value, end.turn === turn ? "win" : "loss", step.id);
      }
    }
  });

  test("a step accepts just the moves that do what it asks, and can say why others fail", async () => {
    const faults = new Set();
    for (const step of stepsOf(undefined)) {
      if (!(step.name in FIRST_STEPS) || step.name === "give-away") continue;
      const lines = step.lines.map((line) => line.split(" "));
      const shown = (await positionOf(step)).turn === "black" ? [lines[0][0]] : [];
      const isAsked = ASKED[step.id] ?? ASKED[step.aim] ?? ASKED[step.name];
      const right = [];
      for (const move of (await positionOf(step, ...shown)).moves) {
        const next = await positionOf(step, ...shown, move.uci);
        if (isAsked(move, next)) right.push(move.san);
        else if (step.aim && next.reason) faults.add(next.reason);
      }
      assert.deepEqual(lines.map((line) => line[shown.length]).sort(), right.sort(), step.id);
    }
    for (const reason of faults) assert.ok(en[`lesson.fault.${reason}`], reason);
  });

  test("giving it all away accepts every way to do so", async () => {
    for (const step of STEPS.filter(({ name }) => name === "give-away"))
      assert.deepEqual((await feedings(step)).sort(), [...step.lines].sort(), step.id);
  });

  test("the hints collect everything, in the fewest moves", async () => {
    for (const step of stepsOf("collect")) {
      const moves = [];
      let game = await smallGameOf(step, moves);
      const { fewest } = game;
      for (; game.move; game = await smallGameOf(step, moves)) moves.push(game.move);
      assert.deepEqual([game.result, game.stars, moves.length], ["1-0", [], fewest], step.id);
      assert.ok(fewest >= 2 && fewest <= 6, step.id);
    }
  });

  test("the hints win each race", async () => {
    for (const step of stepsOf("race")) {
      for (let seed = 0; seed < RACES_EACH; seed++) {
        const moves = [];
        let game = await smallGameOf(step, moves);
        for (; game.result === "*"; game = await smallGameOf(step, moves)) {
          const choose = game.turn === "white" ? "best" : "gentle";
          moves.push((await smallGameOf(step, moves, { choose, seed })).move);
        }
        assert.equal(game.result, "1-0", `${step.id}: ${moves.join(" ")}`);
      }
    }
  });

  test("the hints mate the defender", async (t) => {
    for (const step of stepsOf("mate")) {
      const moves = [];
      let position = await positionOf(step);
      for (; position.result === "*"; position = await positionOf(step, ...moves))
        moves.push((await server.api("quick-move", queryOf(step, moves))).move);
      t.diagnostic(`${step.id}: mate in ${(moves.length + 1) / 2}`);
      assert.equal(position.reason, "checkmate", `${step.id}: ${moves.join(" ")}`);
    }
  });
});
