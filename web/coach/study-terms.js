// What a composer stipulates, as an address holds it, and the checks that follow from that.

import { turnOf } from "../common/chess.js";
import { language } from "../common/preferences.js";
import { t } from "../common/text.js";
import { ask } from "./ask.js";
import { LESSONS } from "./lesson-steps.js";
import { startOf } from "./shared.js";

export const MOST_MOVES = 120;
/** @type {Record<string, number>} By the address's `check`. */
export const CHECKS_MS = { quick: 3000, deep: 30000 };

/**
 * With the intended solution as their moves, and semicolons between the twins.
 * @typedef {Query & {fen: string, aim: string, fifty_moves: string, twins: string, author: string, source: string}} Terms
 */

/** @param {string} aim @returns {number} the N of "win in N", or 0 */
export const movesAllowed = (aim) =>
  Math.min(Number(/^win in (\d+)$/.exec(aim)?.[1] ?? 0), MOST_MOVES);

/**
 * @param {Record<string, string>} asked
 * @returns {Terms}
 */
export function termsIn(asked) {
  const {
    fen = LESSONS.torngren[0].start.fen ?? "",
    moves = "",
    aim = "",
    twins = "",
    author = "",
    source = "",
  } = asked;
  return {
    ...{ ...startOf(asked), fen, moves, twins, author, source },
    aim: aim === "draw" ? aim : movesAllowed(aim) ? `win in ${movesAllowed(aim)}` : "win",
    fifty_moves: asked.fifty_moves === "off" ? "off" : "",
  };
}

/**
 * @param {Terms} terms
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<Study>}
 */
export const runCheck = (terms, milliseconds, signal) =>
  ask("study", { ...terms, fifty_moves: terms.fifty_moves || "on", time_ms: milliseconds }, signal);

/**
 * Each twin as terms of its own. A change that cannot be made is refused.
 * @param {Terms} terms
 * @returns {Promise<{name: string, terms: Terms}[]>}
 */
export const twinsOf = (terms) =>
  Promise.all(
    terms.twins
      .split(";")
      .map((text) => text.trim().replace(/^.\)\s*/, ""))
      .filter(Boolean)
      .map(async (twin, index) => {
        const { fen } = await ask("position", { ...startOf(terms), twin, lang: language() });
        return {
          name: `${String.fromCharCode(98 + index)}) ${twin}`,
          terms: { ...terms, fen, moves: "", twins: "" },
        };
      }),
  );

/** @param {Terms} terms */
export const stipulationText = ({ aim, fen }) =>
  t(`stipulation.${movesAllowed(aim) ? "within" : aim}`, {
    name: t(turnOf(fen)),
    moves: movesAllowed(aim),
  });

/** @param {Study} study */
export function verdictText({ sound, sound_but_for_time: isNearly, keys, flaw, open }) {
  if (sound || isNearly) return t(sound ? "study.sound" : "study.sound-but-for-time");
  if (flaw) return t("study.flawed");
  return t(keys.length > 1 ? "study.cooked" : open > 0 ? "study.unsettled" : "study.no-solution");
}
