// What this browser keeps of the games that were reviewed together: where each side went wrong.

import { turnOf } from "../common/chess.js";
import { recall, remember } from "../common/preferences.js";
import { chosenPlayer } from "./players.js";
import { isUsualStart, positionKey } from "./shared.js";

/** A game takes under a kilobyte, and a browser keeps a few megabytes. */
export const MOST_GAMES = 2000;
/** As in `largesse review --openings`. */
const OPENING_PLIES = 24;
const SOLUTION_WORDS = 12;

/**
 * @typedef {object} Fault
 * @property {number} ply
 * @property {string} mark
 * @property {string} uci what was played
 * @property {Puzzle} exercise
 * @property {string} [before] in an opening, the moves that led there
 */
/** @typedef {{player: string, faults: Fault[], swings: number}} Reviewed one side of one game */

/** @returns {Record<string, Reviewed>} by the game's id and the colour, the oldest review first */
export const loadReviews = () => recall("reviews", { games: {} }).games;

/** @param {Record<string, Reviewed>} more */
export const addReviews = (more) =>
  remember("reviews", {
    games: Object.fromEntries(Object.entries({ ...loadReviews(), ...more }).slice(-MOST_GAMES)),
  });

/**
 * @param {string} id
 * @param {Color} color
 */
export const reviewKey = (id, color) => `${id} ${color}`;

/** @param {Puzzle} exercise */
const shortened = ({ fen, variant, stalemate, aim, grade, themes, line = [], san = "" }) => ({
  ...{ fen, variant, stalemate, aim, grade, themes },
  line: line.slice(0, 1),
  san: san
    .split(" ")
    .slice(0, SOLUTION_WORDS)
    .join(" ")
    .replace(/ \d+\.$/, ""),
});

/**
 * @param {Review} review
 * @param {GameState} game
 * @param {Color} color
 * @param {string} player
 * @returns {Reviewed}
 */
export function sideOf({ plies }, game, color, player) {
  const { start, history } = game;
  const own = plies
    .map((move, ply) => ({ ...move, ply }))
    .filter(({ ply }) => (ply % 2 === 0) === (turnOf(start) === color));
  const first = own.find(({ after, exercise }) => exercise && after === "loss");
  const faults = own.flatMap(({ ply, mark, uci, exercise }) =>
    exercise && mark
      ? {
          ...{ ply, mark, uci, exercise: shortened(exercise) },
          ...(isUsualStart(game) &&
            ply === first?.ply &&
            ply < OPENING_PLIES && { before: history.slice(0, ply).join(" ") }),
        }
      : [],
  );
  return { player, faults, swings: own.filter(({ swing }) => swing).length };
}

/**
 * The opening moves that are proved to lose, the most often played first.
 * @param {(Fault & {id: string})[]} faults
 */
export function leaksAmong(faults) {
  /** @type {Map<string, (Fault & {id: string})[]>} */
  const groups = new Map();
  for (const fault of faults.filter(({ before }) => before !== undefined)) {
    const key = `${positionKey(fault.exercise.fen)} ${fault.uci}`;
    groups.set(key, [...(groups.get(key) ?? []), fault]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length || a[0].ply - b[0].ply);
}

/** The exercises of the player who was chosen last, each position once. */
export function ownMistakes() {
  const name = chosenPlayer();
  const exercises = Object.values(loadReviews())
    .filter(({ player }) => !name || player === name)
    .flatMap(({ faults }) => faults.map(({ exercise }) => exercise));
  return [...new Map(exercises.map((each) => [positionKey(each.fen), each])).values()];
}
