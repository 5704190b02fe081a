// The cross-table, on paper and as CSV, and the games as CSV and PGN.

import { get } from "../common/api.js";
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { language } from "../common/preferences.js";
import { saveFile, savePgn } from "../common/save.js";
import { t } from "../common/text.js";
import {
  Attempts,
  clubAddress,
  dateText,
  paperHeading,
  pointsOf,
  pointsText,
  termsText,
  tournamentPath,
} from "./shared.js";
import { toCsv } from "./spreadsheet.js";

/** @typedef {{text: string, odds?: string}} Cell */

/** @param {Tournament} event */
export const hasTiebreak = ({ system }) => system === "swiss" || system === "round-robin";

/**
 * An all-play-all has a column for each opponent, a Swiss one for each round, and the others one for
 * each game that a player has had. A display's giver has met everyone, so has no cells.
 * @param {Tournament} event
 * @returns {Cell[][]} by player
 */
function cellsOf(event) {
  const { players, pairings, system } = event;
  const numbers = new Map(players.map(({ name }, place) => [name, place + 1]));
  /** @type {(name: string, pairing: Pairing | undefined) => Cell} */
  function cell(name, pairing) {
    if (!pairing) return { text: "" };
    if (!pairing.game) return { text: t("club.table.bye") };
    const { white, black, result, odds, giver } = pairing;
    const color = white === name ? "white" : "black";
    const points = result === "*" ? "…" : pointsText(pointsOf(result, color));
    const against =
      system === "round-robin"
        ? ""
        : `${numbers.get(white === name ? black : white)}${t(`club.table.${color}`)} `;
    return {
      text: against + points,
      odds: giver ? `${giver === color ? "−" : "+"} ${t(`odds.${odds}`)}` : undefined,
    };
  }
  const rows = players.map(({ name }) => {
    const own = pairings.filter(({ white, black }) => white === name || black === name);
    if (system === "round-robin")
      return players.map((other) =>
        other.name === name
          ? { text: "×" }
          : cell(
              name,
              own.find(({ white, black }) => white === other.name || black === other.name),
            ),
      );
    if (system === "swiss")
      return Array.from({ length: event.round }, (_, index) =>
        cell(
          name,
          own.find(({ round }) => round === index + 1),
        ),
      );
    return name === event.giver ? [] : own.map((pairing) => cell(name, pairing));
  });
  const width = Math.max(...rows.map((row) => row.length));
  return rows.map((row) =>
    Array.from({ length: width }, (_, column) => row[column] ?? { text: "" }),
  );
}

/**
 * @param {Tournament} event
 * @param {Cell[][]} cells
 */
const headingsOf = (event, [row]) => [
  t("club.table.number"),
  t("club.add.name"),
  ...row.map((_, column) => String(column + 1)),
  t("club.points"),
  ...(hasTiebreak(event) ? [t(`club.tiebreak.${event.system}`)] : []),
  t("club.rank"),
];

/** @param {Tournament} event */
function tableCsv(event) {
  const cells = cellsOf(event);
  const rows = event.players.map(({ name, points, tiebreak, rank }, place) => [
    place + 1,
    name,
    ...cells[place].map(({ text }) => text),
    points,
    ...(hasTiebreak(event) ? [tiebreak] : []),
    rank,
  ]);
  return toCsv([headingsOf(event, cells), ...rows], language());
}

/** @param {Tournament} event The points have a column each, since a spreadsheet reads 1-0 as a date. */
function gamesCsv({ pairings }) {
  const headings = [
    "club.csv.round",
    "club.csv.board",
    "white",
    "black",
    "club.csv.white-points",
    "club.csv.black-points",
    "setup.odds",
    "club.csv.giver",
  ].map((key) => t(key));
  const rows = pairings
    .filter(({ game }) => game)
    .map((pairing) => {
      const { round, board, white, black, result, odds, giver } = pairing;
      const points =
        result === "*" ? ["", ""] : [pointsOf(result, "white"), pointsOf(result, "black")];
      return [
        round,
        board,
        white,
        black,
        ...points,
        t(`odds.${odds ?? "none"}`),
        giver ? pairing[giver] : "",
      ];
    });
  return toCsv([headings, ...rows], language());
}

/** @type {ClubPage} */
export async function crossTablePage({ id }) {
  /** @type {Tournament} */
  const event = await get(tournamentPath(id));
  const attempts = new Attempts();
  const cells = cellsOf(event);
  const isWide = cells[0].length > 10;
  const rows = event.players.map(({ name, points, tiebreak, rank }, place) =>
    h(
      "tr",
      {},
      h("td", {}, String(place + 1)),
      h("th", { scope: "row" }, h("bdi", {}, name)),
      ...cells[place].map(({ text, odds }) =>
        h(
          "td",
          { class: text === "×" && "own", title: odds },
          text,
          odds && !isWide && h("small", {}, odds),
        ),
      ),
      h("td", {}, h("strong", {}, pointsText(points))),
      hasTiebreak(event) && h("td", {}, tiebreak.toLocaleString(document.documentElement.lang)),
      h("td", {}, String(rank)),
    ),
  );
  const key = [
    event.system !== "round-robin" && t("club.table.key"),
    !isWide && t("club.table.key-odds"),
  ];
  const savePgnFile = () =>
    attempts.run(async () => savePgn(event.name, await get(`${tournamentPath(id)}/pgn`)));
  return h(
    "div",
    { class: `page club paper ${isWide ? "landscape" : ""}` },
    paperHeading(
      event.name,
      clubAddress("tournament", { id }),
      button(
        t("club.table.csv"),
        () => saveFile(`${event.name}.csv`, "text/csv", tableCsv(event)),
        { icon: "download" },
      ),
      button(
        t("club.games.csv"),
        () => saveFile(`${event.name} ${t("nav.games")}.csv`, "text/csv", gamesCsv(event)),
        { icon: "download" },
      ),
      button("PGN", savePgnFile, { icon: "download" }),
    ),
    attempts.element,
    h("p", {}, `${termsText(event)} · ${dateText(event.created)}`),
    h(
      "div",
      { class: "sideways", tabindex: 0, role: "region", "aria-label": t("club.table") },
      h(
        "table",
        { class: "cross-table" },
        h(
          "thead",
          {},
          h("tr", {}, ...headingsOf(event, cells).map((text) => h("th", { scope: "col" }, text))),
        ),
        h("tbody", {}, ...rows),
      ),
    ),
    h("p", { class: "note" }, key.filter(Boolean).join(" ")),
  );
}
