// The players' names and ratings, and the odds that their score or their ratings suggest.

import { get, post } from "../common/api.js";
import { button, field } from "../common/controls.js";
import { h, latestOnly, refill } from "../common/dom.js";
import { t } from "../common/text.js";
import { scoreText, suggestionText } from "./odds.js";
import {
  handicapOf,
  hasLadder,
  isLeftToTable,
  playerOf,
  recordedName,
  shownNames,
} from "./plan.js";

/** @typedef {NonNullable<Pair["next"]>} Suggestion */

/** Its fields are made once, so that typing in them is never interrupted. */
export class PlayersSection {
  #latest = latestOnly();
  #score = h("div", { class: "pair" });
  #fair = h("div", { class: "pair" });
  #variant = "";
  #form;
  #names;
  #ratings;

  /**
   * @param {import("./sections.js").Form} form
   * @param {string[]} known names
   * @param {() => void} onInput
   */
  constructor(form, known, onInput) {
    const { plan } = form;
    this.#form = form;
    this.#names = ["your", "friend"].map((whose, player) =>
      field(
        t(`setup.${whose}-name`),
        h("input", {
          type: "text",
          maxlength: 40,
          list: "known-players",
          autocomplete: "off",
          placeholder: t("setup.optional"),
          value: plan.names[player],
          oninput: ({ target }) => {
            plan.names[player] = target.value;
            onInput();
          },
        }),
      ),
    );
    this.#ratings = ["your", "friend"].map((whose, player) =>
      field(
        t(`setup.${whose}-rating`),
        h("input", {
          type: "number",
          min: 100,
          max: 4000,
          placeholder: t("setup.if-known"),
          oninput: ({ target }) => {
            handicapOf(plan).ratings[player] = target.validity.valid ? Number(target.value) : 0;
            onInput();
          },
        }),
      ),
    );
    this.element = h(
      "div",
      { class: "stack" },
      h("div", { class: "halves people" }, ...this.#names, ...this.#ratings),
      h("datalist", { id: "known-players" }, ...known.map((value) => h("option", { value }))),
      h("div", { class: "stack suggestions", role: "status" }, this.#score, this.#fair),
    );
  }

  async show() {
    const { plan } = this.#form;
    const { ratings } = handicapOf(plan);
    const isAlone = plan.opponent === "computer";
    this.#names[1].hidden = isAlone;
    this.#ratings.forEach((label, player) => {
      const input = /** @type {HTMLInputElement} */ (label.querySelector("input"));
      input.disabled = label.hidden = !hasLadder(plan) || (isAlone && player === 1);
      if (this.#variant !== plan.variant) input.value = String(ratings[player] || "");
    });
    const variant = (this.#variant = plan.variant);

    const advises = !isLeftToTable(plan);
    const [a, b] = [0, 1].map((player) => advises && recordedName(plan, player));
    const players = [0, 1].map((player) => ({
      ...playerOf(plan, player),
      time: undefined,
      increment: undefined,
    }));
    const isRated = advises && hasLadder(plan) && ratings[0] && (isAlone || ratings[1]);
    const color = plan.color === "random" ? undefined : plan.color;
    const [pair, fair] = await this.#latest(
      Promise.all([
        a && b && get("pair", { a, b, variant }),
        isRated && post("odds", { players, color, variant }),
      ]),
    );
    this.#showScore(pair);
    this.#showFair(fair);
  }

  /**
   * @param {Suggestion} suggestion
   * @param {string} key
   */
  #useButton({ odds, giver }, key) {
    const use = () => {
      handicapOf(this.#form.plan).odds = odds;
      this.#form.change({ start: "usual", giver: giver ?? 0 });
    };
    return button(t("pair.use"), use, { "data-key": key });
  }

  /** @param {Pair | ""} pair */
  #showScore(pair) {
    if (!pair || pair.wins[0] + pair.wins[1] + pair.draws === 0) return refill(this.#score);
    const names = shownNames(this.#form.plan);
    const next = hasLadder(this.#form.plan) && pair.next;
    refill(
      this.#score,
      h("p", {}, h("strong", {}, scoreText(pair, names)), next && suggestionText(next, names)),
      next && this.#useButton(next, "score"),
    );
  }

  /** @param {(Suggestion & {expected: number}) | false} fair */
  #showFair(fair) {
    if (!fair) return refill(this.#fair);
    const { plan } = this.#form;
    const odds = fair.giver === null ? "" : t(`gift.${fair.odds}`);
    const gives =
      fair.giver === null
        ? t("fair.even")
        : fair.giver === 0 && !recordedName(plan, 0)
          ? t("fair.you-give", { odds })
          : t("pair.gives", { name: shownNames(plan)[fair.giver], odds });
    refill(
      this.#fair,
      h(
        "p",
        {},
        h("strong", {}, gives),
        t("fair.expected", { percent: Math.round(fair.expected * 100) }),
      ),
      h("p", { class: "note" }, t("fair.caveat")),
      this.#useButton(fair, "fair"),
    );
  }
}
