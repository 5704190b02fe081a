// Giving a simultaneous display: after each move, on to the next board that waits for one.

import { post } from "../common/api.js";
import { turnOf } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/text.js";
import { gamePage } from "../game/page.js";
import { keepSeat } from "../game/seats.js";
import { LiveTournament } from "./live.js";
import { clubAddress } from "./shared.js";

/** Long enough to see one's own move land. */
const LINGER_MS = 600;

/** @param {LiveTournament} live */
export const giversBoards = (live) =>
  live.current.filter(
    ({ wooden, result, white }) => !wooden && result === "*" && white === live.event.giver,
  );

/** @type {ClubPage} */
export async function simulPage({ id, game }, signal) {
  const live = await LiveTournament.open(id, signal);
  const { seats } = await post(`games/${encodeURIComponent(game)}/seats`, { recover: true });
  const here = live.event.pairings.find(
    (pairing) => pairing.game === game && pairing.white === live.event.giver,
  );
  if (here) keepSeat(game, "white", seats.white);
  const page = await gamePage([game], signal);
  const board = here?.board ?? 0;
  const count = h("span", { role: "status" });
  let timer = 0;

  const waiting = () =>
    giversBoards(live).filter(
      (pairing) => turnOf(live.boards.get(pairing.game)?.fen ?? "") === "white",
    );
  /** @param {Pairing[]} pairings */
  function goOn(pairings) {
    const next = pairings.find((pairing) => pairing.board > board) ?? pairings[0];
    if (next && !signal.aborted) location.replace(clubAddress("simul", { id, game: next.game }));
  }
  const showCount = () =>
    (count.textContent = t("club.simul.waiting", { board, count: waiting().length }));
  function goOnIfDone() {
    showCount();
    const isDone = () =>
      !waiting().some((pairing) => pairing.game === game) && !document.querySelector("dialog");
    timer ||= setTimeout(() => {
      timer = 0;
      if (isDone()) goOn(waiting());
    }, LINGER_MS);
  }
  // A board that the giver chose to look at stays until something happens.
  live.onChange = showCount;
  live.onBoard = (changed) => {
    const { plies, result } = live.boards.get(changed) ?? {};
    const isNews = seen.get(changed) !== `${plies} ${result}`;
    seen.set(changed, `${plies} ${result}`);
    if (isNews) goOnIfDone();
  };
  const seen = new Map(
    [...live.boards].map(([key, { plies, result }]) => [key, `${plies} ${result}`]),
  );
  showCount();
  page.prepend(
    h(
      "div",
      { class: "simul-bar" },
      count,
      link(t("club.simul.all"), clubAddress("tournament", { id })),
      button(t("club.simul.next"), () => goOn(giversBoards(live))),
    ),
  );
  return page;
}
