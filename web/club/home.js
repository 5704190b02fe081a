// The host's front page of the club.

import { get } from "../common/api.js";
import { noteRoster } from "../common/club.js";
import { button, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { t } from "../common/text.js";
import { askPlayers } from "./add-players.js";
import { Joining } from "./joining.js";
import { enterResult, resultRow } from "./results.js";
import { alphabetically, Attempts, clubAddress, dateText, termsText } from "./shared.js";

const LATEST_RESULTS = 6;

/** @param {Club["tournaments"][0]} event */
const tournamentRow = (event) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { href: clubAddress("tournament", { id: event.id }) }, event.name),
      h(
        "small",
        {},
        `${termsText(event)} · ${t("club.entrants", { n: event.entrants })} · ${dateText(event.created)}`,
      ),
    ),
    !event.finished && h("span", { class: "badge good" }, t("games.playing")),
  );

/** @type {(title: string, rows: HTMLElement[]) => Child} */
const section = (title, rows) =>
  rows.length > 0 &&
  h("section", { class: "stack" }, h("h2", {}, title), h("ul", { class: "entries wide" }, ...rows));

/** @type {ClubPage} */
export async function homePage(_, signal, table) {
  const attempts = new Attempts();
  const actions = h("div", { class: "row" });
  const lists = h("div", { class: "stack loose" });
  /** @param {() => Promise<unknown>} work */
  const change = (work) => attempts.run(() => work().then(load));

  async function load() {
    /** @type {[Club, {games: GameSummary[]}]} */
    const [{ names, tournaments }, { games }] = await Promise.all([
      get("club"),
      get("games", { status: "finished" }),
    ]);
    const isEmpty = names.length === 0;
    noteRoster(names.sort(alphabetically));
    refill(
      actions,
      !isEmpty && link(t("club.new"), clubAddress("new"), { class: "button primary" }),
      !isEmpty &&
        button(t("club.enter-result"), () => change(() => enterResult(names, table)), {
          icon: "tick",
        }),
      isEmpty && button(t("club.add"), () => change(() => askPlayers(names)), { class: "primary" }),
      link(
        isEmpty ? t("club.players") : t("club.entrants", { n: names.length }),
        clubAddress("players"),
        { icon: "together" },
      ),
      link(t("nav.ladder"), "#/ladder", { icon: "graph" }),
    );
    const latest = isEmpty
      ? []
      : games.filter(({ imported }) => !imported).slice(0, LATEST_RESULTS);
    refill(
      lists,
      tournaments.length === 0 &&
        h("p", { class: "lead" }, t(isEmpty ? "club.lead" : "club.lead.next")),
      section(
        t("club.tournaments"),
        tournaments.sort((a, b) => Number(a.finished) - Number(b.finished)).map(tournamentRow),
      ),
      section(
        t("club.latest"),
        latest.map((game) => resultRow(game, table, change)),
      ),
    );
  }
  const joining = new Joining(table, signal, load);
  await Promise.all([load(), joining.ready]);
  return h(
    "div",
    { class: "page club" },
    h("h1", {}, t("club.title")),
    actions,
    attempts.element,
    joining.requests,
    h("div", { class: "with-aside" }, lists, joining.code),
  );
}
