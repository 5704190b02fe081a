// This side's copy of a game by link. It is a usual game between two devices, of which this browser
// plays one seat and works the other as the links say.

import { post, tableInfo } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { recall, remember } from "../common/preferences.js";
import { ask, isRefusal } from "../game/contact.js";
import { keepSeats, seatsOf } from "../game/seats.js";
import { hasSameTerms, nextStep } from "./sent-game.js";

/** @typedef {import("./sent-game.js").SentGame} SentGame */
/** @typedef {import("../game/seats.js").Correspondence} Correspondence */
/** @typedef {{state: GameState, me: Color, seats: Seats}} Copy */

/**
 * @param {string} id
 * @param {Partial<Correspondence>} changes
 */
export const noteLink = (id, changes) =>
  keepSeats(id, { byLink: { game: id, ...seatsOf(id).byLink, ...changes } });

/**
 * @param {string} id
 * @param {Color} me
 * @param {Seats} seats
 * @param {string} game its id at the table where it began
 */
export function sitDown(id, me, seats, game = id) {
  keepSeats(id, { held: { [me]: seats[me] }, offered: {}, near: me });
  noteLink(id, { game, proxy: seats[opponent(me)] });
  remember(`link.${game}`, { id, me });
}

/**
 * The host can always have the seats. A guest has those that it was given.
 * @param {string} id
 * @param {SentGame} sent
 * @returns {Promise<Seats>}
 */
async function seatsAt(id, { from, seat }) {
  if ((await tableInfo()).host) return (await ask(`${id}/seats`, { recover: true })).seats;
  const { held, near, byLink } = seatsOf(id);
  if (byLink && held[near]) return { [opponent(near)]: byLink.proxy, [near]: held[near] };
  if (!seat) return {};
  return ask(`${id}/presence`, { seat }).then(
    () => ({ [opponent(from)]: seat }),
    (error) => (isRefusal(error, "not-your-seat") ? {} : Promise.reject(error)),
  );
}

/**
 * @param {string} id
 * @returns {Promise<GameState | null>}
 */
const gameAt = (id) =>
  ask(id).catch((error) => (isRefusal(error, "no-such-game") ? null : Promise.reject(error)));

/**
 * The ids in a link find the game even when this browser has forgotten it, or it came in an export.
 * @param {SentGame} sent
 * @returns {Promise<Copy>}
 */
async function findOrMake(sent) {
  /** @type {{id: string, me: Color}} */
  const known = recall(`link.${sent.game}`, { id: "", me: opponent(sent.from) });
  for (const id of new Set([known.id, sent.game, sent.copy])) {
    const state = id && (await gameAt(id));
    if (!state || !hasSameTerms(state, sent)) continue;
    const { byLink, near } = seatsOf(id);
    const [me, seats] = [byLink ? near : known.me, await seatsAt(id, sent)];
    if (!seats[me]) continue;
    sitDown(id, me, seats, sent.game);
    return { state, me, seats };
  }
  const { variant, stalemate, start } = sent.start;
  const { seats, ...state } = await post("games", {
    ...{ variant, stalemate, fen: start, seating: "apart" },
    moves: sent.line.map(({ uci }) => uci).join(" "),
    white: { name: sent.names.white },
    black: { name: sent.names.black },
  });
  sitDown(state.id, known.me, seats, sent.game);
  return { state: await follow({ state, me: known.me, seats }, sent), me: known.me, seats };
}

/**
 * Two tabs that open one link must not make a copy each. Pages on plain HTTP have no locks.
 * @param {SentGame} sent
 * @returns {Promise<Copy>}
 */
export const copyOf = async (sent) =>
  navigator.locks?.request("largesse.link", () => findOrMake(sent)) ?? findOrMake(sent);

/**
 * Makes the copy as the link says. Each step names its version, so another tab may be doing the same.
 * @param {Copy} copy
 * @param {SentGame} sent
 */
export async function follow({ state, seats }, sent) {
  for (let step; (step = nextStep(state, sent));) {
    const { id, version } = state;
    const [color, route, fields] = step;
    state = await ask(`${id}/${route}`, { seat: seats[color] ?? "", version, ...fields }).catch(
      (error) => (isRefusal(error, "changed") ? ask(id) : Promise.reject(error)),
    );
  }
  return state;
}
