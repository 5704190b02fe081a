// Every board of a tournament, small and live.

import { cornerOf, diagram } from "../board/pictures.js";
import { squaresOf, START } from "../common/chess.js";
import { fill, h, svg } from "../common/dom.js";
import { t } from "../common/text.js";
import { clockText } from "../game/player-bar.js";
import { changeDetector, every, oddsText, pointsOf, pointsText, scoreline } from "./shared.js";

const TILE = 40;
const TICK_MS = 500;

/** @typedef {import("./live.js").LiveTournament} LiveTournament */

/** The card itself stays while its content changes, so a move never takes it from under a finger. */
class Card {
  #hasChanged = changeDetector();
  #figures = { white: h("span", { class: "figure" }), black: h("span", { class: "figure" }) };
  #live;

  /**
   * @param {LiveTournament} live
   * @param {Pairing} pairing
   * @param {((pairing: Pairing) => unknown) | undefined} onChoose
   */
  constructor(live, pairing, onChoose) {
    this.#live = live;
    this.pairing = pairing;
    this.element = onChoose
      ? h("button", { type: "button", class: "small-board", onclick: () => onChoose(this.pairing) })
      : h("a", { class: "small-board", href: `#/game/${pairing.game}` });
  }

  draw() {
    const { pairing } = this;
    const {
      fen = START,
      last = null,
      away = [],
      plies = 0,
    } = this.#live.boards.get(pairing.game) ?? {};
    this.tick();
    if (!this.#hasChanged([pairing, fen, away])) return;
    const picture = diagram(fen);
    const marks = squaresOf(last ?? "0000").map((square) => cornerOf(square, false));
    picture.firstChild?.after(
      ...marks.map(([x, y]) =>
        svg("rect", { x: x * TILE, y: y * TILE, width: TILE, height: TILE }),
      ),
    );
    /** @param {Color} color */
    const bar = (color) =>
      h(
        "span",
        { class: `seat ${away.includes(color) ? "absent" : ""}`, "aria-hidden": "true" },
        h("span", { class: `disc ${color}` }),
        h("bdi", {}, pairing[color]),
        this.#figures[color],
      );
    const isOver = pairing.result !== "*";
    const state = isOver ? scoreline(pairing.result) : pairing.wooden && t("club.wooden");
    const about = `${t("club.board", { board: pairing.board })}: ${pairing.white} – ${pairing.black}. ${oddsText(pairing)}`;
    fill(
      this.element,
      h("span", { class: "unseen" }, about),
      h(
        "span",
        { class: "board-head", "aria-hidden": "true" },
        h("strong", {}, String(pairing.board)),
        h("small", {}, t(`odds.${pairing.odds ?? "none"}`)),
      ),
      bar("black"),
      h("span", { class: "stamped" }, picture, state && h("span", { class: "stamp" }, state)),
      bar("white"),
    );
    this.element.classList.toggle("over", isOver);
    this.element.dataset.plies = String(plies);
  }

  tick() {
    const { game, result } = this.pairing;
    const { clock, arrivedAt = 0 } = this.#live.boards.get(game) ?? {};
    for (const color of /** @type {const} */ (["white", "black"])) {
      const isRunning = clock?.running === color && result === "*";
      const left = Math.max(
        0,
        (clock?.[color] ?? 0) - (isRunning ? performance.now() - arrivedAt : 0),
      );
      const text =
        result !== "*"
          ? pointsText(pointsOf(result, color))
          : clock
            ? clockText(left).replace(/\..*/, "")
            : "";
      if (this.#figures[color].textContent !== text) this.#figures[color].textContent = text;
      this.#figures[color].classList.toggle("running", isRunning);
    }
  }
}

export class Boards {
  element = h("div", { class: "small-boards" });
  /** @type {Map<string, Card>} */
  #cards = new Map();
  #live;
  #onChoose;

  /**
   * @param {LiveTournament} live
   * @param {AbortSignal} signal
   * @param {(pairing: Pairing) => unknown} [onChoose] without it, each leads to its game
   */
  constructor(live, signal, onChoose) {
    this.#live = live;
    this.#onChoose = onChoose;
    live.onBoard = (id) => this.#cards.get(id)?.draw();
    every(TICK_MS, signal, () => this.#cards.forEach((card) => card.tick()));
  }

  get count() {
    return this.#cards.size;
  }

  draw() {
    const games = this.#live.current.filter(({ game }) => game);
    const cards = games.map((pairing) =>
      Object.assign(
        this.#cards.get(pairing.game) ?? new Card(this.#live, pairing, this.#onChoose),
        { pairing },
      ),
    );
    this.#cards = new Map(cards.map((card) => [card.pairing.game, card]));
    const elements = cards.map(({ element }) => element);
    for (const old of [...this.element.children])
      if (!elements.some((element) => element === old)) old.remove();
    elements.forEach(
      (element, place) =>
        this.element.children[place] === element ||
        this.element.insertBefore(element, this.element.children[place] ?? null),
    );
    cards.forEach((card) => card.draw());
  }
}

/** @param {LiveTournament} live Who has no board just now, and any trouble with the connection. */
export function boardNotes({ event, current, free, contact }) {
  const resting = current.filter(({ game }) => !game && !event.finished).map(({ white }) => white);
  const waiting =
    event.finished || event.round === 0 ? [] : free.filter((name) => !resting.includes(name));
  const trouble =
    contact === "deleted"
      ? t("error.no-such-tournament")
      : `${t("status.offline")}. ${t("status.retrying")}`;
  return [
    contact !== "online" && h("p", { class: "verdict wrong" }, trouble),
    ...resting.map((name) => h("p", {}, t("club.bye", { name }))),
    waiting.length > 0 && h("p", {}, t("club.waiting", { names: waiting.join(", ") })),
  ];
}
