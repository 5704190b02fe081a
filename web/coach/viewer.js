// The board on which the coach works: a main line, the variations tried, and a panel of findings.

import { Board } from "../board/board.js";
import { MoveInput } from "../board/move-input.js";
import { fenAt, moveBox, MoveList } from "../board/move-list.js";
import { Status } from "../board/status.js";
import { post } from "../common/api.js";
import { moveNumber } from "../common/chess.js";
import { button } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { report, speak } from "../common/notices.js";
import { language } from "../common/preferences.js";
import { playMoveSound } from "../common/sounds.js";
import { localSan, spokenMove, t } from "../common/text.js";

/** @param {NamedMove[]} line */
export const ucisOf = (line) => line.map(({ uci }) => uci);

/**
 * @param {Ply[]} line
 * @param {string[]} moves
 */
export const beginsWith = (line, moves) => moves.every((uci, ply) => line[ply]?.uci === uci);

export class Viewer {
  status = new Status();
  panel = h("div", { class: "panel", role: "group", tabindex: 0, "aria-label": t("coach.panel") });
  /** @type {Ply[][]} The main line first. */
  lines = [[]];
  /** @type {Ply[]} The one in the list. */
  line = [];
  ply = 0;
  flipped = false;
  /** Whether a move made at its end lengthens the main line, or begins a variation. */
  growsMainLine = true;
  /** @type {Start} */
  start = { variant: "antichess", stalemate: "win", start: "", odds: null, giver: null };
  /** @type {Position | undefined} Once the server has described the one on the board. */
  position;

  /** @type {(position: Position, signal: AbortSignal) => unknown} The signal aborts on leaving it. */
  onShow = () => undefined;
  /** @type {(uci: string) => Promise<unknown>} */
  onMove = (uci) => this.play([uci]);
  canMove = () => true;
  /** @type {(index: number) => Child} */
  noteOf = () => null;

  /** @type {string[]} */
  #arrows = [];
  #leaving = new AbortController();
  #variations = h("div", { class: "row variations" });
  #toolbar = h("div", { class: "toolbar" });
  #signal;
  #input;
  #moves;

  /**
   * @param {string} title
   * @param {AbortSignal} signal
   */
  constructor(title, signal) {
    const board = new Board(signal);
    this.#signal = signal;
    this.#input = new MoveInput(board, (uci) => this.#submit(uci));
    this.#moves = new MoveList((ply) => this.goTo(ply).catch(report), signal);
    this.heading = h("h1", {}, title);
    this.element = h(
      "div",
      { class: "page stage desk" },
      this.heading,
      board.element,
      h(
        "div",
        { class: "place" },
        this.status.element,
        this.panel,
        this.#variations,
        this.#moves.element,
        moveBox((text) => this.#type(text)),
        this.#toolbar,
      ),
    );
    signal.addEventListener("abort", () => this.#leaving.abort());
  }

  get fen() {
    return fenAt(this.start.start, this.line, this.ply);
  }

  get onMainLine() {
    return beginsWith(this.lines[0], ucisOf(this.line.slice(0, this.ply)));
  }

  /**
   * @param {string[]} [moves] from the start; by default those up to the position shown
   * @returns {Query}
   */
  query(moves = ucisOf(this.line.slice(0, this.ply))) {
    const { variant, stalemate, start } = this.start;
    return { variant, stalemate, fen: start, moves: moves.join(" ") };
  }

  /**
   * A move of the main line with its number, as "7… Nf6".
   * @param {number} index
   */
  nameOf(index, san = this.lines[0][index].san) {
    return `${moveNumber(fenAt(this.start.start, this.lines[0], index))} ${localSan(san)}`;
  }

  /**
   * @param {Query} query
   * @param {number} [ply] the end by default
   */
  async open(query, ply) {
    /** @type {PositionWithLine} */
    const opened = await post("position", query);
    this.start = opened;
    this.line = opened.line;
    this.lines = [opened.line];
    await this.goTo(ply ?? opened.line.length);
  }

  /**
   * Makes moves from the position shown, and steps `shown` of them on.
   * @param {string[]} moves
   */
  play(moves, shown = moves.length) {
    return this.follow([...ucisOf(this.line.slice(0, this.ply)), ...moves], this.ply + shown);
  }

  /**
   * Turns to a line, which becomes a variation if it is new.
   * @param {string[]} moves from the start
   * @param {number} ply
   */
  async follow(moves, ply) {
    let line = this.lines.find((known) => beginsWith(known, moves));
    if (!line) {
      const { signal } = this.#leaving;
      line = /** @type {Ply[]} */ ((await post("position", this.query(moves))).line);
      if (signal.aborted) return;
      const added = line;
      const shorter = this.lines.findIndex(
        (known, index) => (index > 0 || this.growsMainLine) && beginsWith(added, ucisOf(known)),
      );
      this.lines[shorter < 0 ? this.lines.length : shorter] = line;
    }
    this.line = line;
    if (ply === this.ply + 1) playMoveSound(line[this.ply].san);
    await this.goTo(ply);
  }

  /** @param {number} ply */
  async goTo(ply) {
    if (this.#signal.aborted) return;
    this.#leaving.abort();
    const { signal } = (this.#leaving = new AbortController());
    if (ply > 0) speak(spokenMove(fenAt(this.start.start, this.line, ply - 1), this.line[ply - 1]));
    this.ply = ply;
    this.position = undefined;
    this.#arrows = [];
    this.draw();
    const position = await post("position", this.query());
    if (signal.aborted) return;
    this.position = position;
    this.draw();
    Promise.resolve(this.onShow(position, signal)).catch(
      (error) => signal.aborted || report(error),
    );
  }

  /** @param {(string | null | undefined)[]} moves */
  point(...moves) {
    this.#arrows = /** @type {string[]} */ (moves.filter(Boolean));
    this.#drawBoard();
  }

  /** @param {Child[]} buttons */
  setTools(...buttons) {
    const flip = () => {
      this.flipped = !this.flipped;
      this.#drawBoard();
    };
    refill(this.#toolbar, ...buttons, button(t("action.flip"), flip, { icon: "flip" }));
  }

  draw() {
    if (this.#signal.aborted) return;
    this.#drawBoard();
    const isMain = this.line === this.lines[0];
    this.#moves.show(this.start.start, this.line, this.ply, isMain ? this.noteOf : undefined);
    refill(this.#variations, ...this.#variationButtons());
  }

  #isOpen = () => this.position?.result === "*" && this.canMove();

  #drawBoard() {
    if (this.#signal.aborted) return;
    const open = this.#isOpen() ? this.position : undefined;
    this.#input.show({
      fen: this.fen,
      flipped: this.flipped,
      last: this.line[this.ply - 1]?.uci,
      moves: open && ucisOf(open.moves),
      victims: open?.victims,
      check: this.position?.check,
      arrows: this.#arrows,
    });
  }

  #variationButtons() {
    const [main] = this.lines;
    const played = ucisOf(this.line.slice(0, this.ply));
    const nextMoves = this.lines
      .filter((line) => beginsWith(line, played) && line[this.ply])
      .map((line) => line[this.ply]);
    const others = new Map(nextMoves.map(({ uci, san }) => [uci, san]));
    others.delete(this.line[this.ply]?.uci);
    const fork = played.findIndex((uci, ply) => uci !== main[ply]?.uci);
    const back = () => this.follow(ucisOf(main), fork < 0 ? this.ply : fork).catch(report);
    return [
      this.line !== main && button(t("coach.main-line"), back, { icon: "takeback" }),
      ...[...others].map(([uci, san]) =>
        button(`${moveNumber(this.fen)} ${localSan(san)}`, () => this.play([uci]).catch(report)),
      ),
    ];
  }

  /** @param {string} uci */
  async #submit(uci) {
    await this.onMove(uci).catch(report);
    this.draw();
  }

  /** @param {string} text */
  async #type(text) {
    if (!this.#isOpen()) return false;
    const typed = { ...this.query([text]), fen: this.fen, lang: language() };
    const move = (await post("position", typed).catch(report))?.line[0];
    if (move) await this.#submit(move.uci);
    return Boolean(move);
  }
}
