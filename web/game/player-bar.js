import { placement } from "../common/chess.js";
import { fill, h } from "../common/dom.js";
import { playerName, t } from "../common/text.js";

const LOW_TIME_MS = 10000;

/** @param {number} ms */
export function clockText(ms) {
  if (ms < LOW_TIME_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (parts[0] ? parts : parts.slice(1))
    .map((part, index) => String(part).padStart(index ? 2 : 1, "0"))
    .join(":");
}

/**
 * @param {GameState} state
 * @param {Color} color
 * @param {string} fen on the board
 */
function detailOf(state, color, fen) {
  if (state.variant === "chess") {
    return state.giver === color ? t("player.gives", { odds: t(`gift.${state.odds}`) }) : "";
  }
  const men = [...placement(fen).values()].filter((piece) => piece[0] === color[0]);
  return t("player.men", { n: men.length });
}

/** A player's name and clock, above or below the board. */
export class PlayerBar {
  /** @type {Color} */
  #color = "white";
  #who = h("div", { class: "who" });
  #clock = h("span", { class: "clock", role: "timer" });
  #session;

  /**
   * @param {import("./session.js").Session} session
   * @param {"near" | "far"} side
   */
  constructor(session, side) {
    this.#session = session;
    this.element = h("div", { class: `player ${side}` }, this.#who, this.#clock);
  }

  /**
   * @param {Color} color
   * @param {string} fen on the board
   */
  show(color, fen) {
    const { state, actor, isOver, mine, keys } = this.#session;
    this.#color = color;
    this.element.classList.toggle("to-move", !isOver && actor === color);
    fill(
      this.#who,
      h("span", { class: `disc ${color}`, role: "img", "aria-label": t(color) }),
      h("strong", {}, h("bdi", {}, playerName(state, color))),
      state.away.includes(color) && !mine.includes(color) && !keys.byLink
        ? h("small", { class: "away" }, t("player.away"))
        : h("small", {}, detailOf(state, color, fen)),
    );
    this.tick();
  }

  tick() {
    const left = this.#session.timeLeft(this.#color);
    const text = left === null ? "" : clockText(left);
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.classList.toggle("low", left !== null && left < LOW_TIME_MS);
    this.#clock.classList.toggle("running", this.#session.state.clock?.running === this.#color);
  }
}
