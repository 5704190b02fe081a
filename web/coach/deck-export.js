// Progress with the puzzles, lessons and repertoire lives in the browser with either host, so the page itself
// adds it to an export, on a line that readers of PGN skip.

import { remember } from "../common/preferences.js";
import { addOwnPuzzles, keyOf, loadDeck } from "./deck.js";
import { doneSteps, noteDone } from "./lesson-progress.js";
import { areKept, keptWork, takeWork } from "./work-export.js";

const LINE = /^% LargessePuzzles (\{"format":1,.*)$/m;

/** Empty if there is no progress. */
export function deckLine() {
  const { own, solved, missed } = loadDeck();
  const deck = {
    format: 1,
    own,
    solved,
    missed: Object.values(missed),
    lessons: doneSteps(),
    work: keptWork(),
  };
  const isEmpty =
    !deck.work && own.length + solved.length + deck.missed.length + deck.lessons.length === 0;
  return isEmpty ? "" : `% LargessePuzzles ${JSON.stringify(deck)}\n`;
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {unknown} value */
const areTexts = (value) => Array.isArray(value) && value.every(isText);

/** @param {any} puzzle */
const isPuzzle = ({ fen, variant, stalemate, san = "", grade = 0, ...lists }) =>
  areTexts([fen, variant, stalemate, san]) &&
  Number.isInteger(grade) &&
  [lists.line, lists.solutions, lists.themes].every((list) => areTexts(list ?? []));

/** @param {any} card */
const isCard = ({ puzzle, due, streak }) =>
  isPuzzle(puzzle) && [due, streak].every(Number.isInteger);

/**
 * Adds the progress in an export to this browser's.
 * @param {string} text
 * @returns {"none" | "added" | "damaged"}
 */
export function importDeck(text) {
  const [, json] = LINE.exec(text) ?? [];
  if (!json) return "none";
  /** @type {{own: Puzzle[], solved: string[], missed: import("./deck.js").Deck["missed"][""][], lessons?: string[], work?: any}} */
  let theirs;
  try {
    theirs = JSON.parse(json);
    if (!(theirs.own.every(isPuzzle) && areTexts(theirs.solved) && theirs.missed.every(isCard)))
      return "damaged";
    if (!areTexts(theirs.lessons ?? []) || !areKept(theirs.work, isPuzzle)) return "damaged";
  } catch {
    return "damaged";
  }
  noteDone(theirs.lessons ?? []);
  addOwnPuzzles(theirs.own);
  takeWork(theirs.work);
  const deck = loadDeck();
  for (const card of theirs.missed) deck.missed[keyOf(card.puzzle)] ??= card;
  remember("puzzles", { ...deck, solved: [...new Set([...deck.solved, ...theirs.solved])] });
  return "added";
}
