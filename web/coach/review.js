// The review of one game, from the table or pasted.

import { fenAt } from "../board/move-list.js";
import { get, post } from "../common/api.js";
import { turnOf } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { report, toast } from "../common/notices.js";
import { recall, remember } from "../common/preferences.js";
import { t } from "../common/text.js";
import { addOwnPuzzles } from "./deck.js";
import { graph } from "./graph.js";
import { pasteForm } from "./paste.js";
import { addressOf, finding, provedText, saveButton, scoreText } from "./shared.js";
import { ucisOf, Viewer } from "./viewer.js";

const FIRST_MS = 1500;
const DEEPER_MS = 10000;

/** @type {Record<string, string>} */
const GLYPHS = {
  losing: "??",
  "returned-win": "??",
  "missed-win": "?",
  doubtful: "?!",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

class Reviewer {
  #viewer;
  #record;
  #signal;
  /** @type {Review | undefined} */
  #review;

  /**
   * @param {Viewer} viewer
   * @param {GameRecord} record
   * @param {AbortSignal} signal
   */
  constructor(viewer, record, signal) {
    this.#viewer = viewer;
    this.#record = record;
    this.#signal = signal;
    viewer.canMove = () => false;
    viewer.onShow = () => this.#show();
    viewer.noteOf = (index) => {
      const mark = this.#review?.plies[index]?.mark;
      return mark && h("span", { class: "glyph", title: t(`flaw.${mark}`) }, GLYPHS[mark]);
    };
  }

  get #game() {
    return this.#viewer.query(ucisOf(this.#record.line));
  }

  /** @param {number} milliseconds */
  async run(milliseconds) {
    const viewer = this.#viewer;
    viewer.status.show({ headline: t("review.busy") });
    viewer.setTools();
    try {
      /** @type {Review} */
      const review = await post(
        "review",
        { ...this.#game, pgn: this.#record.pgn, time_ms: milliseconds },
        this.#signal,
      );
      this.#review = review;
      await this.#goTo(review.losing_ply === null ? viewer.ply : review.losing_ply + 1);
    } catch (error) {
      if (this.#signal.aborted) return;
      viewer.status.show({
        headline: t("review.failed"),
        buttons: [button(t("coach.again"), () => this.run(milliseconds))],
      });
      report(error);
    }
  }

  /** @param {number} ply */
  #goTo = (ply) =>
    this.#viewer.follow(ucisOf(this.#record.line), Math.min(ply, this.#record.line.length));

  /** @param {number} index of a move */
  #moverOf = (index) => turnOf(fenAt(this.#record.start, this.#record.line, index));

  async #mine() {
    const { puzzles } = await post("puzzles", this.#game);
    addOwnPuzzles(puzzles);
    if (puzzles.length > 0) location.hash = addressOf("puzzles", { source: "own" });
    else toast(t("review.no-puzzles"));
  }

  /** @param {Review} review */
  #summary({ losing_ply: losing, plies, ratings }) {
    if (ratings)
      return t(ratings.assumed ? "review.assumed" : "review.rated", {
        white: String(ratings.white),
        black: String(ratings.black),
      });
    if (losing === null)
      return t(plies.some(({ mark }) => mark) ? "review.no-loser" : "review.clean");
    const side = this.#moverOf(losing);
    return t("review.lost-from", {
      name: this.#record[side]?.replace(/^\?$/, "") || t(side),
      move: this.#viewer.nameOf(losing),
    });
  }

  /** @param {Standing} standing */
  #standingText({ proved, expected, centipawns }) {
    if (proved)
      return provedText(expected === 1 ? "win" : expected === 0 ? "loss" : "draw", "white");
    return this.#review?.ratings
      ? t("review.chances", { percent: Math.round(expected * 100) })
      : t("value.guess", { score: scoreText(centipawns ?? 0) });
  }

  /**
   * @param {ReviewedMove} move one that is marked
   * @param {number} index
   */
  #waysOn(move, index) {
    const viewer = this.#viewer;
    const game = ucisOf(this.#record.line);
    /** @type {(from: number, line: string[]) => () => unknown} */
    const show = (from, line) => () =>
      viewer.follow([...game.slice(0, from), ...line], from + 1).catch(report);
    const puzzle = addressOf("puzzles", { ...viewer.query([]), fen: viewer.fen });
    return [
      move.after === "loss" && link(t("review.find-win"), puzzle, { class: "button primary" }),
      move.refutation?.[0] && button(t("review.why"), show(index + 1, move.refutation)),
      move.line?.[0] &&
        move.line[0] !== move.uci &&
        button(
          t(move.before === "win" ? "review.winning" : "review.better"),
          show(index, move.line),
        ),
    ];
  }

  /** @param {Review} review */
  #message(review) {
    const viewer = this.#viewer;
    if (!viewer.onMainLine) return { headline: t("review.variation"), detail: t("review.step") };
    const index = viewer.ply - 1;
    const move = review.plies[index];
    const standing = this.#standingText(move?.white ?? review.white);
    if (!move?.mark)
      return { headline: move ? viewer.nameOf(index) : t("setup.start"), detail: standing };
    return {
      tone: "urgent",
      headline: `${viewer.nameOf(index)}: ${t(`flaw.${move.mark}`)}`,
      detail: standing,
      buttons: this.#waysOn(move, index),
    };
  }

  #show() {
    const [viewer, review] = [this.#viewer, this.#review];
    if (!review) return;
    const moments = review.plies.map(
      ({ mark }, index) =>
        mark &&
        finding(
          viewer.nameOf(index),
          () => this.#goTo(index + 1),
          h(
            "span",
            { class: review.ratings || mark === "doubtful" ? "opinion" : "badge bad" },
            t(`flaw.${mark}`),
          ),
        ),
    );
    viewer.status.show(this.#message(review));
    refill(
      viewer.panel,
      h("p", { class: "summary" }, this.#summary(review)),
      graph(review, viewer.onMainLine ? viewer.ply : -1, this.#goTo),
      ...moments,
    );
    viewer.setTools(
      link(
        t("coach.analyse"),
        addressOf("analysis", { ...viewer.query(ucisOf(viewer.line)), ply: String(viewer.ply) }),
        { icon: "lens" },
      ),
      button(t("coach.deeper"), () => this.run(DEEPER_MS), { icon: "graph" }),
      !review.ratings &&
        button(t("coach.puzzles"), () => this.#mine().catch(report), { icon: "puzzle" }),
      saveButton("review", review.pgn),
    );
  }
}

/** @param {GameRecord} record */
function reviewPasted({ pgn }) {
  remember("pasted", { pgn });
  location.hash = addressOf("review", { pasted: "last" });
}

/** @type {CoachPage} */
export async function reviewPage({ game, pasted }, signal) {
  const pgn = game
    ? await get(`games/${encodeURIComponent(game)}/pgn`)
    : pasted && recall("pasted", { pgn: "" }).pgn;
  if (!pgn) {
    return h(
      "div",
      { class: "page narrow" },
      h("h1", {}, t("coach.review")),
      h(
        "p",
        { class: "lead" },
        t("review.lead"),
        " ",
        h("a", { href: "#/games" }, t("review.pick")),
      ),
      pasteForm(t("review.go"), reviewPasted),
    );
  }
  /** @type {GameRecord} */
  const record = await post("record", { pgn, variant: "chess" });
  const viewer = new Viewer(t("coach.review"), signal);
  const reviewer = new Reviewer(viewer, record, signal);
  viewer.growsMainLine = false;
  viewer.element.querySelector(".move-box")?.remove();
  await viewer.open({
    variant: record.variant,
    stalemate: record.stalemate,
    fen: record.start,
    moves: ucisOf(record.line).join(" "),
  });
  reviewer.run(FIRST_MS);
  return viewer.element;
}
