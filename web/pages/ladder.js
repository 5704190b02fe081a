// The club ladder: everyone, by the odds that they need.

import { get, tableInfo } from "../common/api.js";
import { noteRoster } from "../common/club.js";
import { choices, link } from "../common/controls.js";
import { h } from "../common/dom.js";
import { gameTitle, t } from "../common/text.js";
import { oddsPicture } from "../setup/odds.js";

/** @typedef {{name: string, wins: number, draws: number, losses: number, group: number | null, needs: string | null}} Standing */

/** @param {string} name */
function shownName(name) {
  const level = /^Largesse level (\d+)$/.exec(name)?.[1];
  return level ? t("computer.named", { level }) : name;
}

/**
 * @param {Standing[]} players of one group, the strongest first
 * @param {Rung[]} ladder
 */
function groupTable(players, ladder) {
  const isRanked = players[0].group !== null;
  const rows = players.map(({ name, needs, wins, draws, losses }, index) => {
    const rank = isRanked && h("span", { class: "rank" }, `${index + 1}`);
    const odds =
      index === 0 ? [t("ladder.top")] : needs && [oddsPicture(ladder, needs), t(`odds.${needs}`)];
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("span", { class: "ranked" }, rank, h("bdi", {}, shownName(name))),
      ),
      isRanked && odds && h("td", { class: "odds-needed" }, h("span", { class: "needs" }, ...odds)),
      h("td", { class: "figures" }, `${wins} / ${draws} / ${losses}`),
    );
  });
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("games.player")),
    isRanked &&
      h(
        "th",
        { scope: "col", class: "odds-needed" },
        t("ladder.needs", { name: shownName(players[0].name) }),
      ),
    h("th", { scope: "col", class: "figures" }, t("ladder.record")),
  );
  return h(
    "table",
    { class: "ladder" },
    !isRanked && h("caption", {}, t("ladder.unranked")),
    h("thead", {}, head),
    h("tbody", {}, ...rows),
  );
}

/**
 * @param {string} variant
 * @returns {Promise<Standing[]>}
 */
async function standings(variant) {
  const { players, roster } = await get("ladder", { variant });
  noteRoster(roster);
  return players;
}

/** @type {Page} Unless the address names a game, it opens on the one that ranks more players. */
export async function ladderPage([asked]) {
  const table = await tableInfo();
  const games = Object.keys(table.ladders);
  const wanted = games.includes(asked) ? [asked] : games;
  const lists = await Promise.all(wanted.map(standings));
  const ranked = lists.map((list) => list.filter(({ group }) => group !== null).length);
  const shown = ranked.indexOf(Math.max(...ranked));
  const [variant, players] = [wanted[shown], lists[shown]];
  const groups = [...new Set(players.map(({ group }) => group))];
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, t("ladder.title")),
    h("p", { class: "lead" }, t("ladder.lead")),
    choices({
      legend: t("setup.game"),
      kind: "chips",
      value: variant,
      options: games.map((game) => [game, gameTitle({ variant: game })]),
      onchange: (game) => (location.hash = `#/ladder/${game}`),
    }),
    ...groups.map((group) =>
      groupTable(
        players.filter((player) => player.group === group),
        table.ladders[variant] ?? [],
      ),
    ),
    players.length === 0 &&
      h(
        "div",
        { class: "empty" },
        h("p", {}, t("ladder.none")),
        h("a", { class: "button primary", href: "#/" }, t("action.new")),
      ),
    table.host &&
      h("div", { class: "row" }, link(t("ladder.club"), "#/club", { icon: "together" })),
  );
}
