// A pupil's phone asks where it belongs, and goes to each new game from whatever page it is on.

import { call, Refusal } from "../common/api.js";
import { clubMemory, rememberClub } from "../common/club.js";
import { visit } from "../common/place.js";
import { ask, isRefusal } from "../game/contact.js";
import { keepSeat, seatsOf } from "../game/seats.js";

const POLL_MS = 2000;
const PATIENCE_MS = 5000;
const LOBBY = "#/club/join";

export const pupil = {
  /** @type {PupilsPlace | null} */
  place: null,
  online: true,
  wasSentAway: false,
  onChange: () => {},
};

let timer = 0;
let polls = 0;

const isInLobby = () => /^#\/club(\/join)?\/?$/.test(location.hash);

/** @param {string} hash Back skips the lobby and finished games, which would only lead here again. */
function go(hash) {
  if (isInLobby() || location.hash === `#/game/${clubMemory().taken}`) location.replace(hash);
  else location.hash = hash;
}

/** A round that was undone takes its games with it. */
async function leaveDeletedGame() {
  const { taken } = clubMemory();
  const isDeleted = () =>
    ask(taken).then(
      () => false,
      (error) => isRefusal(error, "no-such-game"),
    );
  if (location.hash === `#/game/${taken}` && (await isDeleted())) go(LOBBY);
}

/** @param {PupilsPlace} place */
async function follow({ pairing, tournament }) {
  const { taken } = clubMemory();
  if (pairing?.result !== "*") return pairing?.game === taken || leaveDeletedGame();
  const { game, color, seat, round } = pairing;
  const target = seat ? `#/game/${game}` : LOBBY;
  const key = game ?? `bye ${tournament?.id} ${round}`;
  if (seat && seatsOf(game).held[color] !== seat) {
    keepSeat(game, color, seat);
    if (location.hash === target) visit(target);
  }
  if (key !== taken || (seat && isInLobby())) go(target);
  if (key !== taken) rememberClub({ taken: key });
}

/** Asks now, and goes on asking for as long as this browser has a ticket. */
export async function poll() {
  clearTimeout(timer);
  const { ticket } = clubMemory();
  const own = ++polls;
  if (!ticket) return;
  try {
    const body = JSON.stringify({ ticket });
    const place = await call("phones/place", {
      method: "POST",
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (own !== polls) return;
    Object.assign(pupil, { place, online: true });
    await follow(place);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (own !== polls) return;
    pupil.online = error.code === "no-such-phone";
    if (pupil.online && clubMemory().ticket === ticket) {
      if (location.hash === `#/game/${clubMemory().taken}`) go(LOBBY);
      rememberClub({ ticket: "" });
      Object.assign(pupil, { place: null, wasSentAway: true });
    }
  }
  pupil.onChange();
  if (own === polls && !document.hidden) timer = setTimeout(poll, POLL_MS);
}

document.addEventListener("visibilitychange", () => document.hidden || poll());
poll();
