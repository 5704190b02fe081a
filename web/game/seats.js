// The secrets that this browser holds for each game, and how it comes by them.

import { post, tableInfo } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { recall, remember } from "../common/preferences.js";
import { ask, isRefusal } from "./contact.js";

/**
 * @typedef {object} Keys
 * @property {Seats} held the seats played from here
 * @property {Seats} offered the seat that an invitation gives away
 * @property {Color} near the side at the bottom of the board
 * @property {boolean} invited whether the invitation has been shown
 * @property {Correspondence} [byLink]
 * @property {{version: number, left: number}} [clock] the mover's, when the page last closed
 */

/**
 * @typedef {object} Correspondence What is kept of a game that is played by link.
 * @property {string} game its id at the table where it began
 * @property {string} [copy] its id at the other table
 * @property {string} [proxy] the opponent's secret, with which their links are played here
 * @property {string} [sent] the game as the opponent has last been told it
 * @property {string} [opened] what their latest link held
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
  const { held, offered, near, byLink } = seatsOf(id);
  if (!rematch || Object.keys(seatsOf(rematch.id).held).length > 0) return;
  /** @param {Seats} seats */
  const moved = (seats) => (rematch.swap ? { white: seats.black, black: seats.white } : seats);
  keepSeats(rematch.id, {
    held: moved(held),
    offered: moved(offered),
    near: rematch.swap ? opponent(near) : near,
    invited: true,
    byLink: byLink && { game: rematch.id, proxy: byLink.proxy },
  });
}

/** The games at which this browser has offered or accepted a rematch, and not yet seen the answer. */
const awaitedRematches = () => recall("rematches", { ids: /** @type {string[]} */ ([]) }).ids;

/** @param {string} id */
export const awaitRematch = (id) =>
  remember("rematches", { ids: [...new Set([...awaitedRematches(), id])] });

/** Takes the seats at the rematches that began while this browser looked elsewhere. */
export async function collectRematchSeats() {
  for (const id of awaitedRematches()) {
    try {
      /** @type {GameState} */
      const game = await ask(id);
      carrySeatsToRematch(game);
      if (game.offer) continue;
    } catch (error) {
      if (!isRefusal(error, "no-such-game")) return;
    }
    remember("rematches", { ids: awaitedRematches().filter((other) => other !== id) });
  }
}

/**
 * @param {string} id
 * @param {Color} color
 * @param {string} secret
 */
export const keepSeat = (id, color, secret) =>
  keepSeats(id, { held: { ...seatsOf(id).held, [color]: secret }, near: color });

/**
 * Takes the seat that a link brings. False if the link is cut short or otherwise wrong.
 * @param {string} id
 * @param {string[]} invitation the colour and the secret
 */
export async function acceptInvitation(id, [color, seat]) {
  if (!seat || (color !== "white" && color !== "black")) return false;
  try {
    await ask(`${id}/presence`, { seat });
  } catch (error) {
    if (isRefusal(error, "not-your-seat")) return false;
    if (seatsOf(id).held[color]) return true;
  }
  keepSeat(id, color, seat);
  return true;
}

/**
 * Finds the seats that are this browser's without a link: at a rematch, or at the host's screen.
 * @param {GameState} game
 */
export async function findSeats({ id, seating, white }) {
  const hasSeat = () => Object.values(seatsOf(id).held).some(Boolean);
  if (!hasSeat()) await collectRematchSeats();
  if (hasSeat() || seating === "apart" || !(await tableInfo()).host) return;
  const granted = await post(`games/${id}/seats`, {}).catch(() => null);
  if (granted) keepSeats(id, { held: granted.seats, near: white.level ? "black" : "white" });
}
