// The repertoire as a whole: what is due, what is proved to lose, and what the games say of it.

import { problemText } from "../common/api.js";
import { COLORS } from "../common/chess.js";
import { button, choices, link } from "../common/controls.js";
import { fill, h, refill } from "../common/dom.js";
import { visit } from "../common/place.js";
import { savePgn } from "../common/save.js";
import { localSan, t } from "../common/text.js";
import { ask, onceIndexed, sendFile } from "./ask.js";
import { ucisOf } from "./lines.js";
import { chosenPlayer, gameLink } from "./players.js";
import {
  addMoves,
  cardsOf,
  lineText,
  noteFindings,
  repertoirePgn,
  stationsOf,
} from "./repertoire-moves.js";
import { addressOf, failuresOf, pickFile, positionKey, section } from "./shared.js";

/** For a move that is new, and for one that a proof may have reached since. */
const FIRST_CHECK_MS = 400;
const LATER_CHECK_MS = 10;
const MOST_LISTED = 12;
const MOST_LINES = 300;

/** @typedef {import("./repertoire-moves.js").Station} Station */
/** @typedef {ExploredMove & {fen: string}} Departure */

class Overview {
  element = h("div", { class: "stack" });
  /** @type {{gaps: Departure[], exits: Departure[]}} */
  #departures = { gaps: [], exits: [] };
  #news = h("div", { class: "stack", role: "status" });
  #progress = h("p", { class: "note", role: "status" });
  #color;
  #signal;

  /**
   * @param {Color} color
   * @param {AbortSignal} signal
   */
  constructor(color, signal) {
    this.#color = color;
    this.#signal = signal;
  }

  async refresh() {
    this.#draw();
    try {
      await this.#compare();
      await this.#check();
    } catch (error) {
      if (!this.#signal.aborted)
        fill(
          this.#progress,
          problemText(error),
          " ",
          button(t("coach.retry"), () => this.refresh()),
        );
    }
  }

  async #compare() {
    const repertoire = [...stationsOf(this.#color).values()].flatMap(({ key, branches }) =>
      branches.map(({ uci }) => ({ fen: key, uci })),
    );
    const body = JSON.stringify({ color: this.#color, player: chosenPlayer(), repertoire });
    this.#departures = await onceIndexed(() => sendFile("repertoire", body), this.#signal);
    this.#draw();
  }

  async #check() {
    const open = [...stationsOf(this.#color).values()]
      .filter(({ isOwn }) => isOwn)
      .flatMap((station) => station.branches.map((branch) => ({ station, branch })))
      .filter(
        ({ branch }) => (branch.value ?? "unknown") === "unknown" || branch.isForced === undefined,
      );
    for (const [done, { station, branch }] of open.entries()) {
      fill(this.#progress, t("repertoire.checking", { done, n: open.length }));
      const moves = ucisOf(station.line).join(" ");
      const time = branch.value ? LATER_CHECK_MS : FIRST_CHECK_MS;
      const isForced =
        branch.isForced ?? (await ask("position", { moves }, this.#signal)).moves.length === 1;
      /** @type {{value: Value}} */
      const reply = await ask(
        "verdict",
        { moves: `${moves} ${branch.uci}`, time_ms: time },
        this.#signal,
      );
      const value = reply.value === "win" ? "loss" : reply.value === "loss" ? "win" : reply.value;
      noteFindings(this.#color, station.key, [{ uci: branch.uci, value, isForced }]);
      if (value === "loss" || isForced !== Boolean(branch.isForced)) this.#draw();
    }
    fill(this.#progress, open.length > 0 && t("repertoire.checked"));
  }

  /** @param {File} file */
  async #import(file) {
    const count = () =>
      [...stationsOf(this.#color).values()].flatMap(({ branches }) => branches).length;
    try {
      /** @type {{moves: import("./repertoire-moves.js").Step[], failed: number, errors: string[]}} */
      const read = await sendFile("repertoire/file", file);
      const before = count();
      addMoves(this.#color, read.moves);
      const reached = stationsOf(this.#color);
      const stray = read.moves.filter(({ from }) => !reached.has(positionKey(from))).length;
      fill(
        this.#news,
        h("p", { class: "verdict" }, t("repertoire.added", { n: count() - before })),
        stray > 0 && h("p", {}, t("repertoire.stray", { n: stray })),
        ...failuresOf(read),
      );
    } catch (error) {
      return fill(this.#news, h("p", { class: "verdict wrong" }, problemText(error)));
    }
    await this.refresh();
  }

  /**
   * A row that opens the explorer.
   * @param {NamedMove[]} line
   * @param {number} ply
   * @param {Child[]} notes
   */
  #row(line, ply, ...notes) {
    const href = addressOf("explorer", {
      color: this.#color,
      moves: ucisOf(line).join(" "),
      ply: String(ply),
    });
    return h(
      "a",
      { class: "button finding", href },
      h("strong", {}, localSan(lineText(line))),
      ...notes,
    );
  }

  /**
   * Only the first in each line, since all that follow it lose too.
   * @param {Station[]} stations
   */
  #warnings = (stations) =>
    stations
      .filter(({ isOwn, line }) => isOwn && !line.some(({ value }) => value === "loss"))
      .flatMap(({ line, branches }) =>
        branches
          .filter(({ value }) => value === "loss")
          .map((branch) =>
            this.#row(
              [...line, branch],
              line.length,
              h("span", { class: "badge bad" }, t("value.loss")),
            ),
          ),
      );

  /**
   * @param {Map<string, Station>} stations
   * @param {Departure[]} departures
   * @param {boolean} withGames
   */
  #departureRows(stations, departures, withGames) {
    return departures.slice(0, withGames ? Infinity : MOST_LISTED).map((move) => {
      const station = stations.get(positionKey(move.fen));
      if (!station) return null;
      const { line, isOwn, branches } = station;
      const games = t("explorer.games", { n: move.games });
      if (!withGames) return this.#row([...line, move], line.length + 1, h("small", {}, games));
      const kind = !isOwn ? "reply" : branches.length > 0 ? "strayed" : "ran-out";
      return h(
        "details",
        {},
        h(
          "summary",
          {},
          h("strong", {}, localSan(lineText([...line, move]))),
          " ",
          h("small", {}, `${t(`repertoire.${kind}`)} · ${games}`),
        ),
        h(
          "div",
          { class: "stack" },
          ...move.latest.map((game) => gameLink(game)),
          this.#row(
            [...line, move],
            line.length + Number(!isOwn),
            h("small", {}, t("coach.explorer")),
          ),
        ),
      );
    });
  }

  #tools() {
    const color = this.#color;
    const cards = cardsOf(color);
    const due = cards.filter((card) => card.due <= Date.now()).length;
    return h(
      "div",
      { class: "row" },
      due > 0 &&
        link(t("repertoire.drill", { n: due }), addressOf("rehearsal", { color }), {
          class: "button primary",
        }),
      due === 0 &&
        cards.length > 0 &&
        link(t("repertoire.drill-all"), addressOf("rehearsal", { color, from: "0" })),
      link(t("repertoire.choose"), addressOf("explorer", { color }), {
        icon: "lens",
        class: cards.length > 0 ? "button" : "button primary",
      }),
      button(t("repertoire.import"), () => pickFile((file) => this.#import(file)), {
        icon: "upload",
      }),
      stationsOf(color).size > 1 &&
        button(t("repertoire.export"), () => savePgn(`repertoire-${color}`, repertoirePgn(color)), {
          icon: "download",
        }),
    );
  }

  #draw() {
    const stations = stationsOf(this.#color);
    const all = [...stations.values()];
    const lines = all.flatMap(({ line, branches }) =>
      branches
        .filter((branch) => {
          const next = /** @type {Station} */ (stations.get(branch.to));
          return next.branches.length === 0 || next.line.at(-1) !== branch;
        })
        .map((branch) => [...line, branch]),
    );
    refill(
      this.element,
      this.#tools(),
      this.#news,
      this.#progress,
      lines.length === 0 && h("p", {}, t("repertoire.empty")),
      ...section(t("repertoire.losing"), this.#warnings(all)),
      ...section(t("repertoire.gaps"), this.#departureRows(stations, this.#departures.gaps, false)),
      ...section(
        t("repertoire.lines", { n: lines.length }),
        lines.slice(0, MOST_LINES).map((line) => this.#row(line, line.length)),
      ),
      ...section(
        t("repertoire.exits"),
        this.#departureRows(stations, this.#departures.exits, true),
      ),
    );
  }
}

/** @type {CoachPage} */
export async function repertoirePage(asked, signal) {
  const color = asked.color === "black" ? "black" : "white";
  const overview = new Overview(color, signal);
  overview.refresh();
  return h(
    "div",
    { class: "page narrow workbench" },
    h("h1", {}, t("coach.repertoire")),
    choices({
      legend: t("explorer.as"),
      kind: "chips",
      value: color,
      options: COLORS.map((each) => [each, h("span", { class: `disc ${each}` }), t(each)]),
      onchange: (chosen) => visit(addressOf("repertoire", { color: chosen })),
    }),
    overview.element,
  );
}
