// The whole tournament on one screen that nobody scrolls: boards, standings and the code to join.

import { iconButton } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/text.js";
import { boardNotes, Boards } from "./boards.js";
import { joinCode, Joining } from "./joining.js";
import { LiveTournament } from "./live.js";
import { clubAddress, pointsText, termsText } from "./shared.js";

/** A card's height for its width, and the gap between two, as in club.css. */
const CARD_SHAPE = 1.42;
const GAP = 6;
const ROWS_IN_A_COLUMN = 44;

/**
 * The widest cards of which that many fit.
 * @param {number} count
 * @param {{width: number, height: number}} room
 */
function cardWidth(count, { width, height }) {
  const widths = Array.from({ length: count }, (_, fewer) => {
    const columns = count - fewer;
    return Math.min(
      width / columns - GAP,
      (height / Math.ceil(count / columns) - GAP) / CARD_SHAPE,
    );
  });
  return Math.floor(Math.max(0, ...widths));
}

/** @type {ClubPage} */
export async function projectorPage({ id }, signal, table) {
  const [live, code] = await Promise.all([
    LiveTournament.open(id, signal),
    table.lan && joinCode(table.lan),
  ]);
  const boards = new Boards(live, signal);
  const joining = table.host ? new Joining(table, signal, live.enter) : undefined;
  const title = h("div", {});
  const notes = h("div", { class: "row notes", role: "status" });
  const standings = h("ol", { "aria-label": t("club.standings") });
  const fit = () =>
    boards.element.style.setProperty(
      "--width",
      `${cardWidth(boards.count, boards.element.getBoundingClientRect())}px`,
    );
  const fillScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  const page = h(
    "div",
    { class: "page club projector" },
    h(
      "div",
      { class: "top" },
      title,
      notes,
      document.fullscreenEnabled && iconButton("target", t("club.full-screen"), fillScreen),
      iconButton(
        "close",
        t("club.back"),
        () => (location.hash = clubAddress("tournament", { id })),
      ),
    ),
    boards.element,
    h("div", { class: "ranking" }, standings),
    code,
    joining?.requests,
  );
  live.onChange = () => {
    const { event } = live;
    const columns = Math.ceil(event.players.length / ROWS_IN_A_COLUMN);
    fill(title, h("h1", {}, event.name), h("p", {}, termsText(event)));
    fill(notes, ...boardNotes(live));
    fill(
      standings,
      ...event.players.map(({ rank, name, points, away }) =>
        h(
          "li",
          { class: away && "gone" },
          h("span", {}, event.round > 0 && String(rank)),
          h("bdi", {}, name),
          h("strong", {}, pointsText(points)),
        ),
      ),
    );
    page.style.setProperty("--columns", String(columns));
    page.style.setProperty("--rows", String(Math.ceil(event.players.length / columns)));
    boards.draw();
    page.classList.toggle("gathering", boards.count === 0 && !event.finished);
    page.classList.toggle("final", event.finished);
    fit();
  };
  live.onChange();
  if (table.host) live.pairUnasked();
  const observer = new ResizeObserver(fit);
  observer.observe(boards.element);
  signal.addEventListener("abort", () => observer.disconnect());
  await joining?.ready;
  return page;
}
