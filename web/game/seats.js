// The secrets that this browser holds for each game.

import { opponent } from "../common/chess.js";
import { recall, remember } from "../common/preferences.js";

/**
 * @typedef {object} Keys
 * @property {Seats} held the seats played from here
 * @property {Seats} offered the seat that an invitation gives away
 * @property {Color} near the side at the bottom of the board
 * @property {boolean} invited whether the invitation has been shown
 */

/** @param {string} id */
export const seatsOf = (id) =>
  recall(
    `game.${id}`,
    /** @type {Keys} */ ({ held: {}, offered: {}, near: "white", invited: false }),
  );

/**
 * @param {string} id
 * @param {Partial<Keys>} changes
 */
export const keepSeats = (id, changes) => remember(`game.${id}`, { ...seatsOf(id), ...changes });

/**
 * Each player's secret opens their seat at the rematch too.
 * @param {GameState} game
 */
export function carrySeatsToRematch({ id, rematch }) {
  const { held, offered, near } = seatsOf(id);
  if (!rematch || Object.keys(seatsOf(rematch.id).held).length > 0) return;
  /** @param {Seats} seats */
  const moved = (seats) => (rematch.swap ? { white: seats.black, black: seats.white } : seats);
  keepSeats(rematch.id, {
    held: moved(held),
    offered: moved(offered),
    near: rematch.swap ? opponent(near) : near,
    invited: true,
  });
}
