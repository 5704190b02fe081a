import { h, refill } from "../common/dom.js";

/** @typedef {{tone?: string, headline: string, detail?: string, buttons?: Child[]}} Message */

/** The card of words beside a board. */
export class Status {
  #words = h("div", { class: "words", role: "status" });
  #buttons = h("div", { class: "row" });
  #said = "";
  element = h("div", { class: "status" }, this.#words, this.#buttons);

  /** @param {Message} message */
  show({ tone = "", headline, detail, buttons = [] }) {
    this.element.className = `status ${tone}`;
    // A screen reader repeats whatever is rewritten.
    if (this.#said !== headline + detail) {
      refill(this.#words, h("strong", {}, headline), detail && h("span", {}, detail));
    }
    this.#said = headline + detail;
    refill(this.#buttons, ...buttons);
  }
}
