// The moves of a line, with buttons and arrow keys that step through them.

import { moveNumber, turnOf } from "../common/chess.js";
import { iconButton } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { localSan, spokenMove, t } from "../common/text.js";

/**
 * The position after so many plies.
 * @param {string} start
 * @param {Ply[]} line
 * @param {number} ply
 */
export const fenAt = (start, line, ply) => (ply > 0 ? line[ply - 1].fen : start);

export class MoveList {
  #list = h("div", { class: "moves", role: "group", "aria-label": t("moves.label") });
  #ply = 0;
  #length = 0;
  /** @type {WeakMap<Ply, string>} */
  #descriptions = new WeakMap();

  /**
   * @param {(ply: number) => void} onSelect
   * @param {AbortSignal} signal
   */
  constructor(onSelect, signal) {
    this.onSelect = onSelect;
    /** @param {() => number} target */
    const go = (target) => () => onSelect(Math.max(0, Math.min(this.#length, target())));
    const steps = {
      first: go(() => 0),
      back: go(() => this.#ply - 1),
      forward: go(() => this.#ply + 1),
      last: go(() => this.#length),
    };
    const names = /** @type {(keyof typeof steps)[]} */ (Object.keys(steps));
    const buttons = names.map((name) =>
      iconButton(name, t(`moves.${name}`), steps[name], { class: `quiet step-${name}` }),
    );
    this.element = h("div", { class: "scoresheet" }, this.#list, ...buttons);

    /** @type {Record<string, () => void>} */
    const keys = {
      Home: steps.first,
      ArrowLeft: steps.back,
      ArrowRight: steps.forward,
      End: steps.last,
    };
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const isTaken = /** @type {Element} */ (event.target).closest(
        "input, select, textarea, dialog",
      );
      if (isTaken || event.altKey || event.metaKey || !(event.key in keys)) return;
      event.preventDefault();
      keys[event.key]();
    };
    addEventListener("keydown", onKey, { signal });
  }

  /**
   * @param {string} before
   * @param {Ply} move
   */
  #describe(before, move) {
    if (!this.#descriptions.has(move)) this.#descriptions.set(move, spokenMove(before, move));
    return this.#descriptions.get(move);
  }

  /**
   * @param {string} start
   * @param {Ply[]} line
   * @param {number} ply the one on the board
   * @param {(index: number) => Child} [noteOf] what follows a move
   */
  show(start, line, ply, noteOf) {
    const hadFocus = this.#list.contains(document.activeElement);
    this.#ply = ply;
    this.#length = line.length;
    const items = line.flatMap((move, index) => {
      const before = fenAt(start, line, index);
      const side = turnOf(before);
      return [
        (side === "white" || index === 0) && h("span", { class: "number" }, moveNumber(before)),
        h(
          "button",
          {
            class: `move ${side}`,
            tabindex: index + 1 === Math.max(ply, 1) ? 0 : -1,
            "aria-current": index + 1 === ply && "step",
            "aria-description": this.#describe(before, move),
            onclick: () => this.onSelect(index + 1),
          },
          localSan(move.san),
          noteOf?.(index),
        ),
      ];
    });
    refill(
      this.#list,
      ...items,
      line.length === 0 && h("span", { class: "none" }, t("moves.none")),
    );
    const current = this.#list.querySelector('[tabindex="0"]');
    if (!(current instanceof HTMLElement)) return;
    if (hadFocus) current.focus({ preventScroll: true });
    requestAnimationFrame(() =>
      this.#list.scrollTo(
        current.offsetLeft - this.#list.clientWidth / 2,
        current.offsetTop - this.#list.clientHeight / 2,
      ),
    );
  }
}

/**
 * A box for typed moves.
 * @param {(text: string) => Promise<unknown>} onMove resolves to true if the move was made
 */
export function moveBox(onMove) {
  const input = h("input", {
    type: "text",
    "aria-label": t("moves.type"),
    placeholder: t("moves.example"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    maxlength: 16,
  });
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    if (!(await onMove(text)) && !input.value) {
      input.value = text;
      input.select();
    }
  }
  return h("form", { class: "move-box", onsubmit: submit }, input);
}
