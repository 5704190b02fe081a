// A pupil's page: picking a name, waiting to be admitted, and waiting for the next game.

import { get } from "../common/api.js";
import { clubMemory, rememberClub } from "../common/club.js";
import { button, field, link } from "../common/controls.js";
import { fill, h, refill } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { t } from "../common/text.js";
import { poll, pupil } from "./follower.js";
import {
  alphabetically,
  Attempts,
  changeDetector,
  clubAddress,
  folded,
  pointsOf,
  send,
} from "./shared.js";
import { slip } from "./slips.js";

/**
 * @param {string[]} names
 * @param {(name: string) => unknown} onPick
 */
function namePicker(names, onPick) {
  const list = h("div", { class: "name-buttons" });
  /** @param {string} typed */
  function narrow(typed) {
    const key = folded(typed);
    const isNew = key && !names.some((name) => folded(name) === key);
    fill(
      list,
      ...names
        .filter((name) => folded(name).includes(key))
        .map((name) => button(name, () => onPick(name))),
      isNew &&
        button(t("club.lobby.as-new", { name: typed.trim() }), () => onPick(typed), {
          class: "as-new",
        }),
    );
  }
  narrow("");
  const input = h("input", {
    type: "search",
    maxlength: 40,
    autocomplete: "off",
    oninput: ({ target }) => narrow(target.value),
  });
  return [
    h("h1", {}, t("club.lobby.who")),
    pupil.wasSentAway && h("p", { class: "verdict wrong" }, t("club.lobby.sent-away")),
    field(t("club.lobby.find"), input),
    list,
  ];
}

/**
 * @param {PupilsPlace} place
 * @param {TableInfo} table
 */
function news({ tournament, pairing, away }, table) {
  /** @type {(...lines: Child[]) => Child[]} */
  const said = (headline, detail) => [
    h(
      "div",
      { class: "news", role: "status" },
      h("strong", {}, headline),
      detail && h("p", {}, detail),
    ),
  ];
  if (!tournament)
    return said(t("club.lobby.admitted"), `${t("club.lobby.stay")} ${t("club.lobby.late")}`);
  if (pairing?.game && pairing.result === "*")
    return [
      ...said(
        t("club.lobby.go-to", { board: pairing.board }),
        t(`club.lobby.you-${pairing.color}`),
      ),
      slip(pairing, tournament, table),
    ];
  if (away) return said(t("club.lobby.away"), t("club.lobby.ask"));
  if (!pairing) return said(t("club.lobby.soon"), t("club.lobby.stay"));
  if (!pairing.game)
    return said(
      t(tournament.system === "swiss" ? "club.lobby.bye-point" : "club.lobby.bye"),
      t("club.lobby.stay"),
    );
  const outcome = ["lost", "drew", "won"][2 * pointsOf(pairing.result, pairing.color)];
  const name = pairing[pairing.color === "white" ? "black" : "white"];
  return said(t(`club.lobby.${outcome}`, { name }), t("club.lobby.stay"));
}

/** @type {ClubPage} */
export async function lobbyPage(_, signal, table) {
  const attempts = new Attempts();
  const content = h("div", { class: "stack loose" });
  const contact = h("div", { class: "problem", role: "alert" });
  const hasChanged = changeDetector();
  /** @type {[Club, void]} */
  const [{ names }] = await Promise.all([get("club"), poll()]);

  /** @param {string} name */
  const join = (name) =>
    attempts.run(async () => {
      const { ticket, ...place } = await send("POST", "phones", { name });
      rememberClub({ ticket, opened: true, taken: "" });
      Object.assign(pupil, { place, wasSentAway: false });
      draw();
      scrollTo(0, 0);
      poll();
    });
  async function leave() {
    if (
      pupil.place?.admitted &&
      !(await confirmed(t("club.lobby.leave-question"), t("club.lobby.leave")))
    )
      return;
    await send("POST", "phones/leaving", { ticket: clubMemory().ticket });
    rememberClub({ ticket: "" });
    Object.assign(pupil, { place: null, wasSentAway: false });
    await poll();
    draw();
  }
  /** @param {PupilsPlace} place */
  function placeView(place) {
    const { name, code, admitted, tournament } = place;
    const waiting = h(
      "div",
      { class: "news", role: "status" },
      h("p", {}, t("club.lobby.waiting")),
      h("strong", { class: "code" }, String(code)),
    );
    return [
      h("h1", {}, h("bdi", {}, name)),
      ...(admitted ? news(place, table) : [waiting]),
      h(
        "div",
        { class: "row" },
        tournament && link(t("club.standings"), clubAddress("tournament", { id: tournament.id })),
        admitted && link(t("club.lobby.my-games"), clubAddress("player", { name })),
        button(t(admitted ? "club.lobby.leave" : "club.lobby.not-me"), () => attempts.run(leave)),
      ),
    ];
  }
  function draw() {
    const { place, online } = pupil;
    const hasTicket = Boolean(clubMemory().ticket);
    if (online === contact.hasChildNodes())
      fill(
        contact,
        !online &&
          h("p", { class: "verdict wrong" }, `${t("status.offline")}. ${t("status.retrying")}`),
      );
    if (!hasChanged([hasTicket, place && { ...place, tournament: place.tournament?.id }])) return;
    if (!hasTicket) refill(content, ...namePicker(names.sort(alphabetically), join));
    else refill(content, ...(place ? placeView(place) : [h("h1", {}, t("club.title"))]));
  }
  if (!signal.aborted) pupil.onChange = draw;
  signal.addEventListener("abort", () => (pupil.onChange = () => {}));
  draw();
  return h("div", { class: "page club lobby" }, contact, attempts.element, content);
}
