// Turns presses and drags on a board into one of the moves that the server has listed.

import { placementText, plyOf, squaresOf, turnOf } from "../common/chess.js";
import { h } from "../common/dom.js";
import { dialog, toast, turnedIf } from "../common/notices.js";
import { pieceName, t } from "../common/text.js";
import { piecePicture } from "./pictures.js";

/**
 * @typedef {object} Scene
 * @property {string} fen
 * @property {string[]} [moves] that may be made now
 * @property {string[]} [victims] of a compulsory capture
 * @property {"capturer" | "victim"} [picks] Take Me: one tap on such a man is the whole choice
 * @property {Color} [premoves] the side that may queue a move
 * @property {string} [last] move
 * @property {string | null} [check]
 * @property {string[]} [arrows]
 * @property {string[]} [stars] squares to be reached, in a lesson
 * @property {boolean} [flipped]
 * @property {boolean} [turned]
 */

const PROMOTIONS = "qrbnk";

/**
 * @param {string[]} moves the same step, with each promotion
 * @param {string} side "w" or "b"
 * @param {boolean} [turned]
 * @returns {Promise<string | undefined>}
 */
export function askPromotion(moves, side, turned) {
  const sorted = [...moves].sort((a, b) => PROMOTIONS.indexOf(a[4]) - PROMOTIONS.indexOf(b[4]));
  return dialog(
    t("promotion.title"),
    (close) => [
      h(
        "div",
        { class: "promotions" },
        ...sorted.map((uci) =>
          h(
            "button",
            { "aria-label": pieceName(side + uci[4]), onclick: () => close(uci) },
            piecePicture(side + uci[4]),
          ),
        ),
      ),
    ],
    turnedIf(turned),
  );
}

export class MoveInput {
  /** @type {Scene} */
  #scene = { fen: "8/8/8/8/8/8/8/8" };
  /** @type {string | undefined} */
  #selected;
  #wasSelected = false;
  /** @type {string | undefined} Its two squares. */
  #premove;
  #board;
  #onMove;

  /**
   * @param {import("./board.js").Board} board
   * @param {(uci: string) => unknown} onMove must lead to another show(), even when it fails
   */
  constructor(board, onMove) {
    this.#board = board;
    this.#onMove = onMove;
    board.hands = this;
  }

  /** @param {Scene} scene */
  show(scene) {
    const advance = plyOf(scene.fen) - plyOf(this.#scene.fen);
    this.#scene = scene;
    this.#board.show(scene.fen, scene);
    if (this.#selected && !this.#canLift(this.#selected)) this.#selected = undefined;
    // A premove answers the opponent's next move: a takeback ends it, unplayed.
    const premove = advance > 0 && !scene.premoves ? this.#premove : undefined;
    if (advance < 0 || !scene.premoves) this.#premove = undefined;
    this.#mark();
    // A queued promotion would be a guess, so it is left for the player to make.
    if (premove && scene.picks !== "capturer" && this.#moves().includes(premove)) {
      this.#onMove(premove);
    }
  }

  /** @param {string} square */
  press(square) {
    const from = this.#selected;
    const { picks } = this.#scene;
    this.#wasSelected = from === square;
    if (picks === "capturer" && this.#movesFrom(square).length > 0) {
      this.#onMove(this.#movesFrom(square)[0]);
      return false;
    }
    if (from && from !== square && this.#try(from, square, false)) return false;
    this.#premove = undefined;
    this.#selected = this.#canLift(square) ? square : undefined;
    this.#mark();
    if (this.#selected) return true;

    const captures = this.#capturesOf(square);
    const capturers = new Set(captures.map((uci) => uci.slice(0, 2)));
    if (capturers.size > 1 && picks === "victim") this.#onMove(captures[0]);
    else if (capturers.size === 1) this.#choose(captures);
    else if (capturers.size > 1) this.#remind("board.which-capturer");
    else if (from || this.#board.men.get(square)?.[0] === turnOf(this.#scene.fen)[0])
      this.#remind();
    return false;
  }

  release() {
    if (!this.#wasSelected) return;
    this.#selected = undefined;
    this.#mark();
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  drop(from, to) {
    if (to && this.#try(from, to, true)) return;
    if (to) this.#remind();
    this.cancel();
  }

  /** Drops the selection and the premove. */
  cancel() {
    this.#selected = this.#premove = undefined;
    this.#mark();
  }

  #moves = () => this.#scene.moves ?? [];

  /** @param {string} squares one, or an origin and a destination */
  #movesFrom = (squares) => this.#moves().filter((uci) => uci.startsWith(squares));

  /**
   * The compulsory captures of a man. En passant, it stands beside its capturer.
   * @param {string} square
   */
  #capturesOf(square) {
    const { victims = [] } = this.#scene;
    /** @param {string} uci */
    const victimOf = (uci) =>
      victims.includes(uci.slice(2, 4)) ? uci.slice(2, 4) : uci[2] + uci[1];
    return victims.includes(square) ? this.#moves().filter((uci) => victimOf(uci) === square) : [];
  }

  /** @param {string} square */
  #isPremover = (square) => {
    const side = this.#scene.premoves?.[0];
    return side !== undefined && this.#board.men.get(square)?.[0] === side;
  };

  /** @param {string} square */
  #canLift = (square) => this.#movesFrom(square).length > 0 || this.#isPremover(square);

  /**
   * @param {string} from
   * @param {string} to
   * @param {boolean} dragged
   */
  #try(from, to, dragged) {
    const captures = this.#capturesOf(to);
    const moves = this.#movesFrom(from).filter(
      (uci) => uci.slice(2, 4) === to || captures.includes(uci),
    );
    // A tap on another of one's own men selects it; a drag onto one queues a recapture.
    const isPremove = this.#isPremover(from) && (dragged || !this.#isPremover(to));
    if (moves.length === 0 && !isPremove) return false;
    this.#selected = undefined;
    if (isPremove) this.#premove = from + to;
    else if (dragged && moves.length === 1) this.#putDown(from, moves[0].slice(2, 4));
    this.#mark();
    if (!isPremove) this.#choose(moves);
    return true;
  }

  /**
   * Leaves a dragged man where it was dropped until the server has answered.
   * @param {string} from
   * @param {string} to
   */
  #putDown(from, to) {
    const men = new Map(this.#board.men);
    men.set(to, men.get(from)).delete(from);
    this.#board.show(placementText(men), { animated: false });
  }

  /** @param {string[]} moves that differ only in their promotion */
  async #choose(moves) {
    const { fen, turned, picks } = this.#scene;
    const to = moves[0].slice(2, 4);
    const ownerPicksFirst =
      picks === "victim" &&
      this.#moves().some((uci) => uci.slice(2, 4) === to && !moves.includes(uci));
    const uci =
      moves.length === 1 || ownerPicksFirst
        ? moves[0]
        : await askPromotion(moves, turnOf(fen)[0], turned);
    if (uci && fen === this.#scene.fen) this.#onMove(uci);
  }

  #remind(key = this.#scene.picks === "capturer" ? "error.not-a-choice" : "error.must-capture") {
    if (!this.#scene.victims?.length || this.#moves().length === 0) return;
    toast(t(key), turnedIf(this.#scene.turned));
    this.#board.nudge();
  }

  #mark() {
    const { last, check, victims = [], stars = [], arrows } = this.#scene;
    const targets = this.#selected ? this.#movesFrom(this.#selected) : [];
    const origins = this.#moves().map((uci) => uci.slice(0, 2));
    this.#board.mark(
      {
        last: last ? squaresOf(last) : [],
        check: [check],
        star: stars,
        movable: origins,
        capturer: victims.length > 0 ? origins : [],
        victim: victims,
        premove: this.#premove ? squaresOf(this.#premove) : [],
        selected: [this.#selected],
        target: targets.map((uci) => uci.slice(2, 4)),
      },
      arrows,
    );
  }
}
