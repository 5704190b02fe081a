// This browser's progress through the puzzles. A missed one comes back until it has been learned.

import { recall, remember } from "../common/preferences.js";

const MINUTE_MS = 60000;
/** After a slip, and after each clean solution that follows it. */
const RETURNS_MS = [10 * MINUTE_MS, 24 * 60 * MINUTE_MS, 5 * 24 * 60 * MINUTE_MS];
export const MOST_OWN = 500;

/**
 * @typedef {object} Deck
 * @property {Puzzle[]} own mined from the player's games, the newest first
 * @property {string[]} solved each by its key
 * @property {Record<string, {puzzle: Puzzle, due: number, streak: number}>} missed
 */

export const loadDeck = () =>
  recall("puzzles", /** @type {Deck} */ ({ own: [], solved: [], missed: {} }));

/** @param {Puzzle} puzzle */
export const keyOf = ({ variant, fen }) => `${variant} ${fen.split(" ", 2).join(" ")}`;

/** @param {(deck: Deck) => void} change */
function update(change) {
  const deck = loadDeck();
  change(deck);
  remember("puzzles", deck);
}

/** @param {Puzzle[]} puzzles */
export const addOwnPuzzles = (puzzles) =>
  update((deck) => {
    const keys = new Set(puzzles.map(keyOf));
    deck.own = [...puzzles, ...deck.own.filter((own) => !keys.has(keyOf(own)))].slice(0, MOST_OWN);
  });

/** @param {Puzzle} puzzle */
export const noteSlip = (puzzle) =>
  update(({ missed }) => {
    missed[keyOf(puzzle)] = { puzzle, due: Date.now() + RETURNS_MS[0], streak: 0 };
  });

/** @param {Puzzle} puzzle solved with no slip */
export const noteSolved = (puzzle) =>
  update(({ missed, solved }) => {
    const key = keyOf(puzzle);
    const card = missed[key];
    if (!solved.includes(key)) solved.push(key);
    if (card && ++card.streak < RETURNS_MS.length) card.due = Date.now() + RETURNS_MS[card.streak];
    else delete missed[key];
  });

/** @param {Puzzle} puzzle if it was due, it waits a little longer */
export const noteSkip = (puzzle) =>
  update(({ missed }) => {
    const card = missed[keyOf(puzzle)];
    if (card) card.due = Math.max(card.due, Date.now() + RETURNS_MS[0]);
  });

/** Until the next missed puzzle is due; Infinity if there is none. */
export const waitMs = () =>
  Math.min(...Object.values(loadDeck().missed).map(({ due }) => due)) - Date.now();

/**
 * One that is due again, or else the next that is new.
 * @param {Puzzle[]} puzzles
 * @param {Puzzle} [last] the one just left
 */
export function nextPuzzle(puzzles, last) {
  const { missed, solved } = loadDeck();
  const due = Object.values(missed).find((card) => card.due <= Date.now());
  const seen = new Set([...solved, ...Object.keys(missed), last && keyOf(last)]);
  const after = last ? puzzles.findIndex((puzzle) => keyOf(puzzle) === keyOf(last)) + 1 : 0;
  const inTurn = [...puzzles.slice(after), ...puzzles.slice(0, after)];
  return due?.puzzle ?? inTurn.find((puzzle) => !seen.has(keyOf(puzzle)));
}
