// A whole class of endings: who wins how often, and its remarkable positions.

import { diagram } from "../board/pictures.js";
import { problemText } from "../common/api.js";
import { COLORS, STALEMATES } from "../common/chess.js";
import { button, checkbox, link, menu } from "../common/controls.js";
import { fill, h, refill } from "../common/dom.js";
import { placeKeeper, visit } from "../common/place.js";
import { t } from "../common/text.js";
import { armyMenus, classIn, className } from "./armies.js";
import { askWhileBuilding } from "./ask.js";
import { addressOf, section } from "./shared.js";

const ON_A_PAGE = 12;

/** @typedef {{class: string, stalemate: string, fifty_moves: string}} Terms */

/**
 * @param {string} fen
 * @param {string} href
 * @param {string} caption
 */
const figure = (fen, href, caption) =>
  h("a", { href }, diagram(fen, { label: fen }), h("small", {}, caption));

/** @param {Child[]} figures */
const gallery = (figures) => figures.some(Boolean) && h("div", { class: "gallery" }, ...figures);

/** @param {EndingResults[]} sides with White to move, and with Black */
function resultsTable(sides) {
  const columns = /** @type {const} */ (["wins", "draws", "losses"]);
  const { lang } = document.documentElement;
  /** @type {(side: EndingResults, count: number) => HTMLElement} */
  const cell = ({ wins, draws, losses }, count) =>
    h(
      "td",
      {},
      (count / (wins + draws + losses)).toLocaleString(lang, {
        style: "percent",
        minimumFractionDigits: 1,
      }),
      h("small", {}, count.toLocaleString(lang)),
    );
  return h(
    "table",
    { class: "ending-results" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ...["turn", ...columns].map((name) => h("th", { scope: "col" }, t(`statistics.${name}`))),
      ),
    ),
    h(
      "tbody",
      {},
      ...sides.map((side, index) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, t(COLORS[index])),
          ...columns.map((name) => cell(side, side[name])),
        ),
      ),
    ),
  );
}

class Survey {
  element = h("div", { class: "stack" });
  /** @type {EndingStats | undefined} */
  #stats;
  /** The number of its first zugzwang. */
  #held = 0;
  #terms;
  #keep;
  #signal;

  /**
   * @param {Terms} terms
   * @param {AbortSignal} signal
   */
  constructor(terms, signal) {
    this.#terms = terms;
    this.#signal = signal;
    this.#keep = placeKeeper(signal);
  }

  /**
   * @param {number} first the number of the zugzwang to begin with
   * @returns {Promise<void>}
   */
  async show(first) {
    const end = this.#held + (this.#stats?.zugzwangs.length ?? 0);
    if (first < this.#held || first >= end) {
      fill(
        this.element,
        h("p", { role: "status" }, t("statistics.busy")),
        h("progress", { "aria-label": t("exercise.wait") }),
      );
      try {
        this.#stats = await askWhileBuilding(
          "tables/stats",
          { ...this.#terms, first },
          this.#signal,
        );
        this.#held = first;
      } catch (error) {
        if (this.#signal.aborted) return;
        return fill(
          this.element,
          h("p", { class: "verdict wrong" }, problemText(error)),
          button(t("coach.retry"), () => this.show(first)),
        );
      }
    }
    this.#keep(addressOf("statistics", { ...this.#terms, first }));
    if (this.#stats) this.#draw(this.#stats, first);
  }

  /**
   * @param {EndingStats} stats
   * @param {number} first
   */
  #zugzwangs({ zugzwangs, zugzwang_counts: { all, quiet, full_point: fullPoint } }, first) {
    const { stalemate } = this.#terms;
    const shown = zugzwangs.slice(first - this.#held).slice(0, ON_A_PAGE);
    return [
      h(
        "p",
        {},
        all > 0 ? t("statistics.counts", { all, quiet, fullPoint }) : t("statistics.no-zugzwang"),
      ),
      gallery(
        shown.map((fen, index) =>
          figure(fen, addressOf("analysis", { stalemate, fen }), String(first + index + 1)),
        ),
      ),
      all > ON_A_PAGE &&
        h(
          "div",
          { class: "row apart" },
          button(t("statistics.earlier"), () => this.show(Math.max(first - ON_A_PAGE, 0)), {
            icon: "back",
            disabled: first === 0,
          }),
          button(t("statistics.later"), () => this.show(first + shown.length), {
            icon: "forward",
            disabled: first + shown.length >= all,
          }),
        ),
    ];
  }

  /**
   * @param {EndingStats} stats
   * @param {number} first
   */
  #draw(stats, first) {
    const { stalemate, fifty_moves: rule } = this.#terms;
    const sides = [stats, stats.second];
    const decided = stats.spoiled + stats.second.spoiled;
    /** The study checker can leave the rule out, and the trainer cannot. @param {string} fen */
    const study = (fen) =>
      addressOf("study", { stalemate, fen, fifty_moves: rule, check: "quick" });
    refill(
      this.element,
      resultsTable(sides),
      decided > 0 &&
        h(
          "p",
          { class: "note" },
          t(rule === "off" ? "statistics.would-spoil" : "statistics.spoils", { n: decided }),
        ),
      h(
        "div",
        { class: "row" },
        link(t("statistics.train"), addressOf("endings", { class: this.#terms.class }), {
          icon: "target",
        }),
      ),
      ...section(t("statistics.longest"), [
        gallery(
          sides.map(
            ({ longest }, index) =>
              longest &&
              figure(
                longest.fen,
                study(longest.fen),
                t("statistics.takes", { name: t(COLORS[index]), n: longest.plies }),
              ),
          ),
        ),
      ]),
      ...section(t("statistics.only-moves"), [
        gallery(
          stats.only_moves.map(({ fen, plies }) =>
            figure(fen, study(fen), t("book.plies", { n: plies })),
          ),
        ),
      ]),
      ...section(t("statistics.zugzwangs"), this.#zugzwangs(stats, first)),
    );
  }
}

/** @type {CoachPage} */
export async function endingStatsPage(asked, signal) {
  const terms = {
    class: classIn(asked.class),
    stalemate: STALEMATES.includes(asked.stalemate) ? asked.stalemate : "win",
    fifty_moves: asked.fifty_moves === "off" ? "off" : "on",
  };
  /** @param {Partial<Terms>} changes */
  const change = (changes) => visit(addressOf("statistics", { ...terms, ...changes }));
  const survey = new Survey(terms, signal);
  survey.show(/^\d{1,9}$/.test(asked.first) ? Number(asked.first) : 0);
  return h(
    "div",
    { class: "page narrow workbench" },
    h("h1", {}, t("coach.statistics")),
    armyMenus(terms.class, (name) => change({ class: name })),
    menu(
      t("setup.stalemate"),
      terms.stalemate,
      STALEMATES.map((rule) => [rule, t(`stalemate.${rule}`)]),
      (stalemate) => change({ stalemate }),
    ),
    checkbox(t("study.fifty-moves"), terms.fifty_moves === "on", (isOn) =>
      change({ fifty_moves: isOn ? "on" : "off" }),
    ),
    h("h2", {}, className(terms.class)),
    survey.element,
  );
}
