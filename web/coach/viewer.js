// The board on which the coach works: a main line, the variations tried, and a panel of findings.

import { Board } from "../board/board.js";
import { MoveInput } from "../board/move-input.js";
import { fenAt, moveBox, MoveList } from "../board/move-list.js";
import { Status } from "../board/status.js";
import { problemText } from "../common/api.js";
import { moveNumber } from "../common/chess.js";
import { button } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { report, speak } from "../common/notices.js";
import { placeKeeper } from "../common/place.js";
import { language } from "../common/preferences.js";
import { playMoveSound } from "../common/sounds.js";
import { localSan, spokenMove, t } from "../common/text.js";
import { shareButton } from "../links/card.js";
import { ask } from "./ask.js";
import { beginsWith, forkOf, linesIn, placeOf, ucisOf } from "./lines.js";
import { addressOf, queryOf } from "./shared.js";

/** @typedef {import("../board/status.js").Message} Message */

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 * @returns {Message}
 */
const troubleOf = (error, retry) => ({
  tone: "urgent",
  headline: t("coach.failed"),
  detail: problemText(error),
  buttons: [button(t("coach.retry"), retry, { class: "primary" })],
});

export class Viewer {
  status = new Status();
  panel = h("div", { class: "panel", role: "group", tabindex: 0, "aria-label": t("coach.panel") });
  /** @type {Ply[][]} The main line first. */
  lines = [[]];
  /** @type {Ply[]} The one in the list. */
  line = [];
  ply = 0;
  /** Whether Black is at the bottom, until the user turns the board. */
  flipped = false;
  /** Whether a move made at its end lengthens the main line, or begins a variation. */
  growsMainLine = true;
  /** Whether moves may be made once the fifty-move rule has ended the game. */
  ignoresFifty = false;
  /** @type {Start} */
  start = { variant: "antichess", stalemate: "win", start: "", odds: null, giver: null };
  /** @type {Position | undefined} Once the server has described the one on the board. */
  position;

  /** @type {(position: Position, signal: AbortSignal) => unknown} The signal aborts on leaving it. */
  onShow = () => this.#standby && this.status.show(this.#standby);
  /** Takes away what was said of the last position. */
  onLeave = () => {};
  /** @type {(uci: string, signal: AbortSignal) => Promise<unknown>} */
  onMove = (uci) => this.play([uci]);
  canMove = () => true;
  /** @type {(index: number) => Child} */
  noteOf = () => null;
  /** @type {(query: Query) => Promise<PositionWithLine>} A small game has rules of its own. */
  describe = (query) => ask("position", query);
  /** @type {string[] | undefined} Those of a small game's start. */
  stars;

  /** @type {string[]} */
  #arrows = [];
  #isTurned = false;
  /** @type {Message | undefined} */
  #standby;
  /** @type {(() => string) | undefined} */
  #address;
  #keep;
  #opening = {};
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
    this.#keep = placeKeeper(signal);
    this.#input = new MoveInput(board, (uci) => this.#submit(uci));
    this.#moves = new MoveList((ply) => this.goTo(ply), signal);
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

  /** @param {string} uci a move in the position shown */
  sanOf(uci) {
    return localSan(this.position?.moves.find((move) => move.uci === uci)?.san ?? uci);
  }

  /** @param {Query & Place} asked */
  async open(asked) {
    if (await this.load(asked)) await this.goTo(this.ply);
  }

  /**
   * Takes a line of play, at its end unless `asked` holds a place. goTo() then shows it.
   * @param {Query & Place} asked
   * @returns {Promise<boolean>} false if another has been asked for since, or the page was left
   */
  async load(asked) {
    const query = queryOf(asked);
    const ticket = (this.#opening = {});
    const opened = await Promise.all(
      linesIn(asked).map((moves) => this.describe({ ...query, moves })),
    );
    if (ticket !== this.#opening || this.#signal.aborted) return false;
    [this.start] = opened;
    this.lines = opened.map(({ line }) => line);
    this.line = this.lines[Number(asked.line)] ?? this.lines[0];
    this.#isTurned ||= Boolean(asked.flip);
    const ply = /^\d+$/.test(asked.ply ?? "") ? Number(asked.ply) : Infinity;
    this.ply = Math.min(ply, this.line.length);
    return true;
  }

  /**
   * From now on the address follows the lines and the position shown.
   * @param {string} page
   * @param {(place: Record<string, string>) => object} more the rest of the address
   */
  keepPlace(page, more) {
    this.#address = () => {
      const place = {
        ...placeOf(this.lines, this.line, this.ply),
        flip: this.#isTurned ? "1" : "",
      };
      return addressOf(page, { ...place, ...more(place) });
    };
    this.notePlace();
  }

  /** @param {"position" | "game" | "study"} what the address that is kept holds */
  shareButton(what) {
    return shareButton(what, () => this.#address?.() ?? location.hash);
  }

  notePlace() {
    if (this.#address && this.start.start) this.#keep(this.#address());
  }

  /**
   * Does something for the position shown. A failure is said, with a way to try again.
   * @param {(signal: AbortSignal) => unknown} job whose signal aborts on leaving the position
   */
  async attempt(job) {
    const { signal } = this.#leaving;
    const retry = () => {
      this.status.show({ headline: t("exercise.wait") });
      return this.attempt(job);
    };
    try {
      await job(signal);
    } catch (error) {
      if (!signal.aborted) this.status.show(troubleOf(error, retry));
    }
  }

  /**
   * The same for a job of the whole page, which goes on while the user steps through the moves.
   * @param {Message} message meanwhile
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   */
  async work(message, job) {
    this.status.show((this.#standby = message));
    try {
      await job(this.#signal);
    } catch (error) {
      if (this.#signal.aborted) return;
      this.status.show((this.#standby = troubleOf(error, () => this.work(message, job))));
    }
  }

  /** For an exercise, which goes on only from its latest position. */
  showEarlier() {
    this.status.show({
      headline: t("exercise.earlier"),
      buttons: [button(t("exercise.resume"), () => this.goTo(this.line.length))],
    });
  }

  /**
   * Makes moves from the position shown, and steps `shown` of them on.
   * @param {string[]} moves
   */
  play(moves, shown = moves.length) {
    return this.follow([...ucisOf(this.line.slice(0, this.ply)), ...moves], this.ply + shown);
  }

  /**
   * Forgets the moves after so many.
   * @param {number} ply
   */
  cutTo(ply) {
    this.line = this.line.slice(0, ply);
    this.lines = [this.line];
    return this.goTo(this.line.length);
  }

  /**
   * Turns to a line, which becomes a variation if it is new.
   * @param {string[]} moves from the start
   * @param {number} ply
   */
  follow(moves, ply) {
    return this.attempt(async (signal) => {
      let line = this.lines.find((known) => beginsWith(known, moves));
      if (!line) {
        line = (await this.describe(this.query(moves))).line;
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
    });
  }

  /** @param {number} ply */
  async goTo(ply) {
    if (this.#signal.aborted) return;
    this.#leaving.abort();
    this.#leaving = new AbortController();
    if (ply > 0) speak(spokenMove(fenAt(this.start.start, this.line, ply - 1), this.line[ply - 1]));
    this.ply = ply;
    this.position = undefined;
    this.#arrows = [];
    this.notePlace();
    this.onLeave();
    this.draw();
    await this.attempt(async (signal) => {
      const position = await this.describe(this.query());
      if (signal.aborted) return;
      this.position = position;
      this.draw();
      this.attempt(() => this.onShow(position, signal));
    });
  }

  /** @param {(string | null | undefined)[]} moves */
  point(...moves) {
    this.#arrows = /** @type {string[]} */ (moves.filter(Boolean));
    this.#drawBoard();
  }

  /** @param {Child[]} buttons */
  setTools(...buttons) {
    const flip = () => {
      this.#isTurned = !this.#isTurned;
      this.notePlace();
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

  #isOpen = () =>
    (this.position?.result === "*" ||
      (this.ignoresFifty && this.position?.reason === "fifty-moves")) &&
    this.canMove();

  #drawBoard() {
    if (this.#signal.aborted) return;
    const open = this.#isOpen() ? this.position : undefined;
    this.#input.show({
      fen: this.fen,
      flipped: this.flipped !== this.#isTurned,
      last: this.line[this.ply - 1]?.uci,
      moves: open && ucisOf(open.moves),
      victims: open?.victims,
      check: this.position?.check,
      stars: this.line[this.ply - 1]?.stars ?? this.stars,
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
    const back = () => this.follow(ucisOf(main), forkOf(main, played));
    return [
      this.line !== main && button(t("coach.main-line"), back, { icon: "takeback" }),
      ...[...others].map(([uci, san]) =>
        button(`${moveNumber(this.fen)} ${localSan(san)}`, () => this.play([uci])),
      ),
    ];
  }

  /** @param {string} uci */
  async #submit(uci) {
    if (this.#isOpen()) await this.attempt((signal) => this.onMove(uci, signal));
    this.draw();
  }

  /** @param {string} text */
  async #type(text) {
    if (!this.#isOpen()) return false;
    const typed = { ...this.query([text]), fen: this.fen, lang: language() };
    const move = (await ask("position", typed).catch(report))?.line[0];
    if (move) await this.#submit(move.uci);
    return Boolean(move);
  }
}
