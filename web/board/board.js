// The board. cm-chessboard draws and animates the men; beneath them lies a grid of squares that
// takes the pointer and the keyboard alike, and that a screen reader can walk.

import { Chessboard } from "../../node_modules/cm-chessboard/src/Chessboard.js";
import { placement, placementText, SQUARES, squaresOf } from "../common/chess.js";
import { fill, h, prefersStillness, svg } from "../common/dom.js";
import { hasText, pieceName, t } from "../common/text.js";
import { cornerOf, piecePicture } from "./pictures.js";

/**
 * @typedef {object} BoardHands
 * @property {(square: string) => boolean} press true if the man there may now be dragged
 * @property {(square: string) => void} release of a press that dragged nothing
 * @property {(from: string, to: string | undefined) => void} drop
 * @property {() => void} cancel
 */

/** @typedef {Record<string, (string | null | undefined)[]>} Marks the squares for each class */

const DRAG_PIXELS = 5;
const STAR = "50,17 60,39 84,42 66,58 71,82 50,70 29,82 34,58 16,42 40,39";
const REVERSED = [...SQUARES].reverse();

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
};

export class Board {
  /** @type {BoardHands | undefined} */
  hands;
  men = new Map();
  flipped = false;
  #turned = false;
  /** @type {Chessboard | undefined} */
  #widget;
  #cells = SQUARES.map((_, index) =>
    h("div", { role: "gridcell", tabindex: index === 52 ? 0 : -1 }),
  );
  #layer = h("div", { class: "men", "aria-hidden": "true" });
  #arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const rows = Array.from({ length: 8 }, (_, y) =>
      h("div", { role: "row" }, ...this.#cells.slice(y * 8, y * 8 + 8)),
    );
    const grid = h(
      "div",
      {
        role: "grid",
        "aria-label": t("board.label"),
        onpointerdown: (event) => this.#onPointerDown(event),
        onkeydown: (event) => this.#onKey(event),
        // A screen reader's click comes with no pointer.
        onclick: (event) => event.detail === 0 && this.#tap(event.target.dataset.square),
        oncontextmenu: (event) => event.preventDefault(),
      },
      ...rows,
    );
    this.element = h("div", { class: "board" }, grid, this.#layer, this.#arrows);
    signal.addEventListener("abort", () => {
      this.#widget?.destroy();
      this.#widget = undefined;
    });
  }

  /**
   * @param {string} fen
   * @param {object} [view]
   * @param {boolean} [view.flipped] Black is at the bottom
   * @param {boolean} [view.turned] the men stand on their heads, for the player opposite
   * @param {boolean} [view.animated]
   */
  show(fen, { flipped = this.flipped, turned = this.#turned, animated = true } = {}) {
    const isNew = !this.#widget;
    if (isNew) this.men = placement(fen);
    if (isNew || flipped !== this.flipped || turned !== this.#turned) this.#lay(flipped, turned);
    this.men = placement(fen);
    const canAnimate = animated && !isNew && this.element.isConnected && !prefersStillness();
    this.#widget?.setPosition(this.#widgetPosition(), canAnimate);
  }

  /**
   * @param {Marks} marks
   * @param {string[]} [arrows] moves, the strongest first
   */
  mark(marks, arrows = []) {
    this.#cells.forEach((cell, index) => {
      const square = this.#order()[index];
      const piece = this.men.get(square);
      const names = Object.keys(marks).filter((name) => marks[name].includes(square));
      const notes = names.map((name) => `mark.${name}`).filter(hasText);
      const words = [square, piece && pieceName(piece), ...notes.map((note) => t(note))];
      const label = words.filter(Boolean).join(", ");
      const classes = [...names, piece ? "occupied" : "vacant"].join(" ");
      if (cell.className === classes && cell.getAttribute("aria-label") === label) return;
      cell.dataset.square = square;
      cell.dataset.rank = square[1];
      cell.dataset.file = square[0];
      cell.className = classes;
      cell.setAttribute("aria-label", label);
    });
    const stars = (marks.star ?? []).map((square) => this.#star(String(square)));
    fill(this.#arrows, ...arrows.map((uci) => this.#arrow(uci)), ...stars);
  }

  /** Makes the marked captures flash. */
  nudge() {
    for (const cell of this.element.querySelectorAll(".victim")) {
      cell.animate(
        { filter: ["none", "brightness(1.35)", "none"] },
        { duration: 300, iterations: 2 },
      );
    }
  }

  #order = () => (this.flipped ? REVERSED : SQUARES);

  // The widget always faces White. Turning its layer over also reverses the squares.
  #widgetPosition = () =>
    placementText(this.men, this.flipped === this.#turned ? SQUARES : REVERSED);

  /**
   * @param {boolean} flipped
   * @param {boolean} turned
   */
  #lay(flipped, turned) {
    this.flipped = flipped;
    this.#turned = turned;
    this.#layer.classList.toggle("turned", turned);
    this.#widget?.destroy();
    this.#widget = new Chessboard(this.#layer, {
      position: this.#widgetPosition(),
      style: { showCoordinates: false, animationDuration: 170 },
    });
  }

  /** @param {string} uci */
  #arrow(uci) {
    const [[x, y], [endX, endY]] = squaresOf(uci).map((square) => cornerOf(square, this.flipped));
    const neck = Math.hypot(endX - x, endY - y) - 0.42;
    const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
    return svg("path", {
      d: `M.25 -.085H${neck}v-.15l.38 .235l-.38 .235v-.15H.25z`,
      transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})`,
    });
  }

  /** @param {string} square */
  #star(square) {
    const [x, y] = cornerOf(square, this.flipped);
    return svg("polygon", { points: STAR, transform: `translate(${x} ${y}) scale(.01)` });
  }

  /** @param {string | undefined} square */
  #tap(square) {
    if (!square) return;
    this.hands?.press(square);
    this.hands?.release(square);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const index = this.#cells.findIndex((cell) => cell === event.target);
    if (event.key in STEPS) {
      const [x, y] = [index % 8, index >> 3].map((at, axis) =>
        Math.max(0, Math.min(7, at + STEPS[event.key][axis])),
      );
      this.#cells.forEach((cell, at) => (cell.tabIndex = at === y * 8 + x ? 0 : -1));
      this.#cells[y * 8 + x].focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#tap(this.#order()[index]);
    } else if (event.key === "Escape") {
      this.hands?.cancel();
      return;
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {PointerEvent} event */
  #squareAt({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((at) => Math.floor((at / width) * 8));
    return Math.min(x, y) >= 0 && Math.max(x, y) < 8 ? this.#order()[y * 8 + x] : undefined;
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    const square = this.#squareAt(event);
    if (!square || !this.hands || !event.isPrimary) return;
    event.preventDefault(); // The arrow keys go on stepping through the moves.
    if (event.button !== 0) this.hands.cancel();
    else if (this.hands.press(square)) this.#drag(square, event);
  }

  /**
   * @param {string} from
   * @param {PointerEvent} start
   */
  #drag(from, start) {
    const ghost = h("div", { class: "ghost" }, piecePicture(this.men.get(from)));
    const drawnAt = this.#turned === this.flipped ? from : REVERSED[SQUARES.indexOf(from)];
    const lifted = () => this.#layer.querySelector(`g[data-square="${drawnAt}"]`);
    const done = new AbortController();
    ghost.classList.toggle("turned", this.#turned);

    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const distance = Math.hypot(clientX - start.clientX, clientY - start.clientY);
      if (!ghost.isConnected && distance < DRAG_PIXELS) return;
      const { left, top } = this.element.getBoundingClientRect();
      ghost.style.left = `${clientX - left}px`;
      ghost.style.top = `${clientY - top}px`;
      if (!ghost.isConnected) this.element.append(ghost);
      lifted()?.classList.add("lifted");
    };
    /** @param {PointerEvent} event */
    const finish = (event) => {
      done.abort();
      ghost.remove();
      lifted()?.classList.remove("lifted");
      const to = event.type === "pointerup" ? this.#squareAt(event) : undefined;
      if (to === from) this.hands?.release(from);
      else this.hands?.drop(from, to);
    };
    addEventListener("pointermove", follow, done);
    addEventListener("pointerup", finish, done);
    addEventListener("pointercancel", finish, done);
  }
}
