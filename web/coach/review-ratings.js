// The ratings that a review judges by, beyond those in the game's record.

import { COLORS } from "../common/chess.js";
import { menu } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/text.js";
import { ask, lookUp } from "./ask.js";
import { nameIn } from "./shared.js";

/** @typedef {{white_rating?: number, black_rating?: number}} Ratings In the words of a request. */

const OFFERED = [600, 800, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2400];

/**
 * Those that the user has chosen.
 * @param {Record<string, string>} asked in the address
 * @returns {Ratings}
 */
export const ratingsIn = (asked) =>
  Object.fromEntries(
    COLORS.map((color) => `${color}_rating`)
      .filter((key) => OFFERED.includes(Number(asked[key])))
      .map((key) => [key, Number(asked[key])]),
  );

/**
 * Those by which the table advised these players, once their earlier games had refined them.
 * @param {string} id of a game
 * @returns {Promise<Ratings>}
 */
export async function advisedRatings(id) {
  const { white, black, variant, odds, created } = await lookUp(`games/${encodeURIComponent(id)}`);
  const players = [white, black].map(({ kind, name, rating, level }) =>
    level ? { kind, level } : { kind, name, rating },
  );
  if (!odds || !players.every(({ rating, level }) => rating || level)) return {};
  const { ratings } = await ask("odds", { players, variant, before: created });
  return { white_rating: Math.max(1, ratings[0]), black_rating: Math.max(1, ratings[1]) };
}

/**
 * @param {GameRecord} record
 * @param {Ratings} chosen
 * @param {(chosen: Ratings) => unknown} onchange
 */
export const ratingMenus = (record, chosen, onchange) =>
  h(
    "div",
    { class: "halves" },
    ...COLORS.map((color) =>
      menu(
        t("review.rating", { name: nameIn(record, color) }),
        String(chosen[`${color}_rating`] ?? ""),
        [
          ["", t("settings.auto")],
          ...OFFERED.map((rating) => /** @type {[string, string]} */ ([`${rating}`, `${rating}`])),
        ],
        (value) => onchange(ratingsIn({ ...Object(chosen), [`${color}_rating`]: value })),
      ),
    ),
  );
