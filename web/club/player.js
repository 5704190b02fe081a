// A player's page: the odds that they have needed, and their games.

import { get } from "../common/api.js";
import { button, link } from "../common/controls.js";
import { fill, h, refill, svg } from "../common/dom.js";
import { visit } from "../common/place.js";
import { t } from "../common/text.js";
import { resultRow } from "./results.js";
import { editPlayer, loadRoster } from "./roster.js";
import { Attempts, clubAddress, dateText, variantChoice } from "./shared.js";

/** @typedef {{name: string, games: number, strongest: string, history: {ended: number, games: number, needs: string}[]}} Progress */

const STEP = 10;

/**
 * A line over the ladder's rungs, which rises as the player needs less.
 * @param {Progress} progress
 * @param {Rung[]} ladder
 */
function chart({ history }, ladder) {
  const rungs = history.map(({ needs }) => ladder.findIndex(({ odds }) => odds === needs));
  const first = Math.max(0, Math.min(...rungs) - 1);
  const shown = ladder.slice(first, Math.max(...rungs) + 2);
  const heights = rungs.map((rung) => (rung - first + 0.5) * STEP);
  const path = heights.map((y, index) => `${index ? "V" : "M0 "}${y}H${index + 1}`).join("");
  const label = history.map(({ needs }) => t(`odds.${needs}`)).join(", ");
  const ends = [history[0], ...history.slice(1).slice(-1)].map(({ ended, games }) =>
    h("small", {}, t("club.history.after", { n: games, date: dateText(ended) })),
  );
  return h(
    "figure",
    { class: "progress" },
    h(
      "div",
      { "aria-hidden": "true" },
      ...shown.map(({ odds }) => h("small", {}, t(`odds.${odds}`))),
    ),
    svg(
      "svg",
      {
        viewBox: `0 0 ${history.length} ${shown.length * STEP}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": label,
      },
      svg("path", {
        class: "grid-lines",
        d: shown.map((_, rung) => `M0 ${(rung + 0.5) * STEP}H${history.length}`).join(""),
      }),
      svg("path", { d: path }),
    ),
    h("figcaption", {}, ...ends),
  );
}

/**
 * @param {Progress} progress
 * @param {Rung[]} ladder
 */
function progressSection(progress, ladder) {
  const { name, strongest, history } = progress;
  const needs = history.at(-1)?.needs;
  if (!needs) return [h("p", {}, t("club.history.none"))];
  const now =
    strongest === name
      ? t("club.history.top")
      : needs === "none"
        ? t("club.history.level", { name: strongest })
        : t("club.history.needs", { name: strongest, odds: t(`gift.${needs}`) });
  return [h("p", {}, now), chart(progress, ladder)];
}

/** @type {ClubPage} */
export async function playerPage({ name = "", variant: asked }, _, table) {
  const attempts = new Attempts();
  const variants =
    asked && Object.hasOwn(table.ladders, asked) ? [asked] : Object.keys(table.ladders);
  /** @type {Progress[]} */
  const found = await Promise.all(variants.map((variant) => get("player", { name, variant })));
  const most = found.findIndex(({ games }) => found.every((other) => other.games <= games));
  const [progress, variant] = [found[most], variants[most]];
  const odds = h(
    "div",
    { class: "stack" },
    ...progressSection(progress, table.ladders[variant] ?? []),
  );
  const list = h("ul", { class: "entries wide" });
  const foot = h("div", { class: "row" });

  /** @param {() => Promise<unknown>} work */
  const change = (work) =>
    attempts.run(async () => {
      await work();
      fill(
        odds,
        ...progressSection(await get("player", { name, variant }), table.ladders[variant] ?? []),
      );
      await load();
    });
  async function load(before = "") {
    /** @type {{games: GameSummary[], next: number | null}} */
    const { games, next } = await get("games", { name, before });
    refill(
      list,
      ...(before ? list.children : []),
      ...games.map((game) => resultRow(game, table, change)),
    );
    fill(
      foot,
      list.children.length === 0 && t("games.none"),
      next !== null && button(t("games.older"), () => attempts.run(() => load(String(next)))),
    );
  }
  async function edit() {
    const { players, others, phoneOf } = await loadRoster();
    const player = [...players, ...others].find((each) => each.name === progress.name) ?? {
      name,
      games: 0,
    };
    const now = await editPlayer(player, players, phoneOf(player.name));
    if (!now) return;
    history.replaceState(null, "", clubAddress("player", { name: now, variant }));
    visit(location.hash);
  }
  await load();
  return h(
    "div",
    { class: "page club narrow" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, h("bdi", {}, progress.name)),
      table.host && link(t("club.players"), clubAddress("players"), { icon: "together" }),
      table.host && button(t("club.edit.short"), () => attempts.run(edit), { icon: "edit" }),
    ),
    attempts.element,
    variantChoice(variant, (chosen) =>
      location.replace(clubAddress("player", { name, variant: chosen })),
    ),
    h("section", { class: "stack" }, h("h2", {}, t("club.history")), odds),
    h("section", { class: "stack" }, h("h2", {}, t("nav.games")), list, foot),
  );
}
