// The repertoire and the reviews of many games, as an export carries them. The Games page loads
// this, so it reads their stores without the coach's own code.

import { COLORS } from "../common/chess.js";
import { recall, remember } from "../common/preferences.js";

/** @typedef {import("./repertoire-moves.js").Side} Side */
/** @typedef {import("./reviewed-games.js").Reviewed} Reviewed */
/** @typedef {{repertoire: Partial<Record<Color, Side>>, reviews: Record<string, Reviewed>}} Work */

/** @returns {Work} */
const loadWork = () => ({
  repertoire: recall("repertoire", {}),
  reviews: recall("reviews", { games: {} }).games,
});

/** Undefined if there is none. */
export function keptWork() {
  const work = loadWork();
  return Object.values(work).some((part) => Object.keys(part).length > 0) ? work : undefined;
}

/** @param {unknown[]} values */
const areTexts = (...values) => values.every((value) => typeof value === "string");

/** @param {Side} side */
const isSide = ({ moves, cards }) =>
  Object.values(moves).every((branches) =>
    branches.every(({ uci, san, to }) => areTexts(uci, san, to)),
  ) && Object.values(cards).every(({ due, streak }) => [due, streak].every(Number.isInteger));

/**
 * It may also throw, on what has not even the right shape.
 * @param {Work | undefined} work
 * @param {(puzzle: Puzzle) => boolean} isPuzzle
 */
export const areKept = (work, isPuzzle) =>
  !work ||
  (Object.values(work.repertoire).every(isSide) &&
    Object.values(work.reviews).every(
      ({ player, faults, swings }) =>
        areTexts(player) &&
        Number.isInteger(swings) &&
        faults.every(
          ({ ply, uci, before = "", exercise }) =>
            Number.isInteger(ply) && areTexts(uci, before) && isPuzzle(exercise),
        ),
    ));

/**
 * Adds to this browser's. Where both have a say, this browser's stands.
 * @param {Work} [theirs]
 */
export function takeWork(theirs) {
  if (!theirs) return;
  const { repertoire, reviews } = loadWork();
  for (const color of COLORS) {
    const { moves, cards } = repertoire[color] ?? { moves: {}, cards: {} };
    const merged = new Map(Object.entries(moves));
    for (const [key, branches] of Object.entries(theirs.repertoire[color]?.moves ?? {})) {
      const own = merged.get(key) ?? [];
      merged.set(key, [
        ...own,
        ...branches.filter(({ uci }) => !own.some((branch) => branch.uci === uci)),
      ]);
    }
    repertoire[color] = {
      moves: Object.fromEntries(merged),
      cards: { ...theirs.repertoire[color]?.cards, ...cards },
    };
  }
  remember("repertoire", repertoire);
  remember("reviews", { games: { ...theirs.reviews, ...reviews } });
}
