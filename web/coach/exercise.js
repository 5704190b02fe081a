// Playing a proved win out against the most stubborn defence, or defending against it.

import { fenAt } from "../board/move-list.js";
import { opponent, turnOf } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, pause, prefersStillness, refill } from "../common/dom.js";
import { visit } from "../common/place.js";
import { playSound } from "../common/sounds.js";
import { t, winnerOf } from "../common/text.js";
import { ask } from "./ask.js";
import { ucisOf } from "./lines.js";
import { addressOf, lineStart, startOf } from "./shared.js";
import { Viewer } from "./viewer.js";

const JUDGING_MS = 3000;
const GLANCE_MS = 1000;

/** Long enough to see a move before the next is made. */
export const beat = () => pause(prefersStillness() ? 0 : 450);

/**
 * @typedef {object} Task
 * @property {Color} hero the side that the player has
 * @property {boolean} [defends] and so may play anything
 * @property {number} [holds] the task is not to lose in so many moves, and need not be to win
 * @property {string} [advice] a hint for the first move, where none may be proved
 * @property {(signal: AbortSignal) => Promise<string | null>} [reply] chooses for the other side
 * @property {boolean} [varies] the defence is drawn by lot, so that a drill meets them all
 * @property {() => void} [onSlip] a wrong move, or a hint
 * @property {() => void} [onSolved]
 * @property {() => Child[]} [atEnd] buttons
 */

export class Exercise {
  #judging = false;
  /** @type {string | null} The defence that came with the last verdict. */
  #reply = null;
  #hasMoved = false;
  /** Why a solution is not quite one. */
  #caveat = "";
  #viewer;
  #task;

  /**
   * @param {Viewer} viewer
   * @param {Task} task
   */
  constructor(viewer, task) {
    this.#viewer = viewer;
    this.#task = task;
    viewer.flipped = task.hero === "black";
    viewer.canMove = () => this.#isMyTurn() && !this.#judging;
    viewer.onMove = (uci, signal) =>
      task.defends ? viewer.play([uci]) : this.#attempt(uci, signal);
    viewer.onShow = (position, signal) => this.#goOn(position, signal);
  }

  hintButton() {
    const viewer = this.#viewer;
    /** @param {AbortSignal} signal */
    const hint = async (signal) => {
      viewer.status.show({ headline: t("analysis.thinking") });
      const advice = viewer.ply === 0 && this.#task.advice;
      const move = advice || (await this.#bestMove(signal));
      if (signal.aborted || this.#judging) return;
      if (!move) return this.#prompt(t("value.open"));
      this.#task.onSlip?.();
      viewer.point(move);
      this.#prompt(t("exercise.hint", { move: viewer.sanOf(move) }));
    };
    return button(t("action.hint"), () => viewer.canMove() && viewer.attempt(hint), {
      icon: "hint",
    });
  }

  #isLatest = () => this.#viewer.ply === this.#viewer.line.length;
  #isMyTurn = () => this.#isLatest() && this.#viewer.position?.turn === this.#task.hero;

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<string | null>}
   */
  #bestMove = async (signal) =>
    (await ask("verdict", { ...this.#viewer.query(), time_ms: JUDGING_MS }, signal)).move;

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #goOn(position, signal) {
    const viewer = this.#viewer;
    if (!this.#isLatest()) return viewer.showEarlier();
    const { holds = Infinity, reply = this.#bestMove } = this.#task;
    if (position.result !== "*" || viewer.ply >= 2 * holds - 1) return this.#finish(position);
    const isForced = position.moves.length === 1;
    if (this.#isMyTurn() && !isForced) return this.#prompt();

    viewer.status.show({
      headline: t(this.#hasMoved ? "exercise.right" : "exercise.wait"),
      tone: this.#hasMoved ? "over" : "",
    });
    const { moves } = position;
    const byLot = isForced || (this.#task.varies && !this.#task.defends);
    const chosen = byLot ? moves[Math.floor(Math.random() * moves.length)].uci : this.#reply;
    const [move] = await Promise.all([chosen ?? reply(signal), beat()]);
    if (signal.aborted) return;
    this.#reply = null;
    if (move) await viewer.play([move]);
    else
      viewer.status.show({
        headline: t("value.open"),
        buttons: [button(t("coach.again"), () => viewer.goTo(viewer.ply))],
      });
  }

  #prompt(detail = this.#viewer.position?.victims.length ? t("error.must-capture") : "") {
    const { defends, hero, holds } = this.#task;
    const aim = holds ? "hold" : "win";
    const headline = defends
      ? t("exercise.defend")
      : this.#hasMoved
        ? t(holds ? "exercise.hold-on" : "exercise.go-on")
        : t(`exercise.${aim}-${hero}`);
    this.#viewer.status.show({ headline, detail });
  }

  /** @param {Pick<Position, "result">} position */
  #finish({ result }) {
    const { hero, defends, holds, onSolved, atEnd } = this.#task;
    const hasWon = holds ? winnerOf(result) !== opponent(hero) : winnerOf(result) === hero;
    if (hasWon) onSolved?.();
    playSound("end");
    const headline = t(hasWon ? "exercise.solved" : defends ? "exercise.lost" : "exercise.slipped");
    this.#viewer.status.show({ tone: "over", headline, detail: this.#caveat, buttons: atEnd?.() });
  }

  /**
   * A review marks the first move that is proved to lose, and the game may have been lost before.
   * @param {AbortSignal} signal
   */
  async #excuseIfLost(signal) {
    const { value } = await ask("verdict", { ...this.#viewer.query(), time_ms: GLANCE_MS }, signal);
    if (value !== "loss" || signal.aborted) return;
    this.#caveat = t("exercise.all-lose");
    this.#finish({ result: "*" });
  }

  /**
   * @param {string} uci
   * @param {AbortSignal} signal
   */
  async #attempt(uci, signal) {
    const viewer = this.#viewer;
    const { holds } = this.#task;
    const asked = {
      ...viewer.query(),
      move: uci,
      aim: holds ? "hold" : "win",
      time_ms: JUDGING_MS,
    };
    viewer.status.show({ headline: t("exercise.judging", { move: viewer.sanOf(uci) }) });
    this.#judging = true;
    const attempt = await ask("attempt", asked, signal).finally(() => {
      this.#judging = false;
    });
    if (signal.aborted) return;
    if (attempt.verdict === "right" || (holds && attempt.verdict === "unknown")) {
      this.#hasMoved = true;
      this.#caveat = attempt.verdict === "right" ? "" : t("exercise.not-refuted");
      this.#reply = this.#task.reply ? null : attempt.reply;
      viewer.status.show({ tone: "over", headline: t("exercise.right") });
      await viewer.play([uci]);
    } else if (attempt.verdict === "wrong") {
      this.#task.onSlip?.();
      viewer.status.show({
        tone: "urgent",
        headline: t(holds ? "exercise.loses" : "exercise.wrong"),
        detail: t("exercise.refuted", { line: lineStart(attempt.san, 12) }),
      });
      if (holds) await this.#excuseIfLost(signal);
    } else {
      viewer.status.show({
        tone: "asking",
        headline: t("exercise.unsettled"),
        detail: t("exercise.no-fault"),
      });
    }
  }
}

/**
 * @param {"drill" | "defend"} page
 * @returns {CoachPage}
 */
const practicePage = (page) => async (asked, signal) => {
  const defends = page === "defend";
  const viewer = new Viewer(t(`coach.${page}`), signal);
  viewer.canMove = () => false;
  await viewer.open(asked);
  // The moves after so many are the exercise's own.
  const given = /^\d+$/.test(asked.given) ? Number(asked.given) : viewer.line.length;
  const opening = viewer.line.slice(0, given);
  const query = viewer.query(ucisOf(opening));
  const turn = turnOf(fenAt(viewer.start.start, opening, opening.length));
  const toBook = link(t("coach.book"), addressOf("book", query), { icon: "book" });
  const again = () =>
    button(t("coach.again"), () => visit(addressOf(page, query)), { class: "primary" });
  viewer.keepPlace(page, () => ({ ...startOf(asked), given: String(given) }));
  viewer.setTools(toBook);
  viewer.work({ headline: t("analysis.thinking") }, async () => {
    const { value } = await ask("verdict", { ...query, time_ms: JUDGING_MS }, signal);
    if (value === "win" || value === "loss") {
      const hero = (value === "win") === defends ? opponent(turn) : turn;
      /** @type {Task} */
      const task = { hero, defends, varies: true, atEnd: () => [again()] };
      viewer.setTools(new Exercise(viewer, task).hintButton(), toBook);
      refill(
        viewer.panel,
        h("p", {}, t(defends ? "exercise.about-defence" : "exercise.about-drill")),
      );
    } else {
      viewer.onShow = () => viewer.status.show({ headline: t("exercise.not-won") });
    }
    await viewer.goTo(viewer.ply);
  });
  return viewer.element;
};

export const drillPage = practicePage("drill");
export const defendPage = practicePage("defend");
