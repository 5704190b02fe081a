// Playing a proved win out against the most stubborn defence, or defending against it.

import { post } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, pause, prefersStillness, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { playSound } from "../common/sounds.js";
import { localSan, t, winnerOf } from "../common/text.js";
import { addressOf, queryOf } from "./shared.js";
import { Viewer } from "./viewer.js";

const JUDGING_MS = 3000;

/** Long enough to see a move before the next is made. */
export const beat = () => pause(prefersStillness() ? 0 : 450);

/**
 * @typedef {object} Task
 * @property {Color} hero the side that the player has
 * @property {boolean} [defends] and so may play anything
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
    viewer.onMove = (uci) => (task.defends ? viewer.play([uci]) : this.#attempt(uci));
    viewer.onShow = (position, signal) => this.#goOn(position, signal);
  }

  hintButton() {
    const hint = async () => {
      if (!this.#viewer.canMove()) return;
      const { fen } = this.#viewer;
      const move = await this.#bestMove();
      this.#task.onSlip?.();
      if (fen === this.#viewer.fen) this.#viewer.point(move);
    };
    return button(t("action.hint"), () => hint().catch(report), { icon: "hint" });
  }

  #isLatest = () => this.#viewer.ply === this.#viewer.line.length;
  #isMyTurn = () => this.#isLatest() && this.#viewer.position?.turn === this.#task.hero;

  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<string | null>}
   */
  #bestMove = async (signal) =>
    (await post("verdict", { ...this.#viewer.query(), time_ms: JUDGING_MS }, signal)).move;

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #goOn(position, signal) {
    const viewer = this.#viewer;
    if (!this.#isLatest()) return;
    if (position.result !== "*") return this.#finish(position);
    const isForced = position.moves.length === 1;
    if (this.#isMyTurn() && !isForced) return this.#prompt();

    viewer.status.show({
      headline: t(this.#hasMoved ? "exercise.right" : "exercise.wait"),
      tone: this.#hasMoved ? "over" : "",
    });
    const { moves } = position;
    const byLot = isForced || (this.#task.varies && !this.#task.defends);
    const chosen = byLot ? moves[Math.floor(Math.random() * moves.length)].uci : this.#reply;
    const [move] = await Promise.all([chosen ?? this.#bestMove(signal), beat()]);
    if (signal.aborted) return;
    this.#reply = null;
    if (move) await viewer.play([move]);
    else
      viewer.status.show({
        headline: t("value.open"),
        buttons: [button(t("coach.again"), () => viewer.goTo(viewer.ply))],
      });
  }

  #prompt() {
    const { defends, hero } = this.#task;
    const headline = defends
      ? t("exercise.defend")
      : this.#hasMoved
        ? t("exercise.go-on")
        : t(`exercise.win-${hero}`);
    this.#viewer.status.show({
      headline,
      detail: this.#viewer.position?.victims.length ? t("error.must-capture") : "",
    });
  }

  /** @param {Position} position */
  #finish({ result }) {
    const { hero, defends, onSolved, atEnd } = this.#task;
    const hasWon = winnerOf(result) === hero;
    if (hasWon) onSolved?.();
    playSound("end");
    const headline = t(hasWon ? "exercise.solved" : defends ? "exercise.lost" : "exercise.slipped");
    this.#viewer.status.show({ tone: "over", headline, buttons: atEnd?.() });
  }

  /** @param {string} uci */
  async #attempt(uci) {
    const viewer = this.#viewer;
    const { fen } = viewer;
    this.#judging = true;
    const attempt = await post("attempt", {
      ...viewer.query(),
      move: uci,
      time_ms: JUDGING_MS,
    }).finally(() => (this.#judging = false));
    if (fen !== viewer.fen) return;
    if (attempt.verdict === "right") {
      this.#hasMoved = true;
      this.#reply = attempt.reply;
      viewer.status.show({ tone: "over", headline: t("exercise.right") });
      await viewer.play([uci]);
    } else if (attempt.verdict === "wrong") {
      this.#task.onSlip?.();
      const line = localSan(attempt.san)
        .split(" ")
        .slice(0, 12)
        .join(" ")
        .replace(/ \d+\.$/, "");
      viewer.status.show({
        tone: "urgent",
        headline: t("exercise.wrong"),
        detail: t("exercise.refuted", { line }),
      });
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
 * @param {boolean} defends
 * @returns {CoachPage}
 */
const practicePage = (defends) => async (asked, signal) => {
  const query = queryOf(asked);
  const [{ value }, { turn }] = await Promise.all([
    post("verdict", { ...query, time_ms: JUDGING_MS }),
    post("position", query),
  ]);
  const viewer = new Viewer(t(defends ? "coach.defend" : "coach.drill"), signal);
  if (value !== "win" && value !== "loss") {
    viewer.status.show({ headline: t("exercise.not-won") });
  } else {
    const again = () =>
      button(t("coach.again"), () => dispatchEvent(new HashChangeEvent("hashchange")), {
        class: "primary",
      });
    const hero = (value === "win") === defends ? opponent(turn) : turn;
    const exercise = new Exercise(viewer, { hero, defends, varies: true, atEnd: () => [again()] });
    refill(
      viewer.panel,
      h("p", {}, t(defends ? "exercise.about-defence" : "exercise.about-drill")),
    );
    viewer.setTools(
      exercise.hintButton(),
      link(t("coach.book"), addressOf("book", query), { icon: "book" }),
    );
  }
  await viewer.open(query);
  return viewer.element;
};

export const drillPage = practicePage(false);
export const defendPage = practicePage(true);
