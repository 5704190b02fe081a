// One game as this browser knows it, and what its players ask of the server.

import { COLORS, opponent } from "../common/chess.js";
import { pause, prefersStillness } from "../common/dom.js";
import { report, turnedIf } from "../common/notices.js";
import { preferences } from "../common/preferences.js";
import { ask, Contact, isRefusal, SHORT_PATIENCE_MS } from "./contact.js";
import { awaitRematch, findSeats, keepSeats, seatsOf } from "./seats.js";

/** A reply that lands with one's own move is hard to follow. */
const COMPUTER_PAUSE_MS = 400;

/** @param {GameState} state */
const positionOf = ({ history, pending, result }) => JSON.stringify([history, pending, result]);

export class Session {
  /** @type {Ply[]} */
  line = [];
  online = true;
  deleted = false;
  /** A link or this browser's memory named a seat that the server does not know. */
  hasWrongSeat = false;
  /** @type {string | null} A move that has had no answer, and will be sent again. */
  unsent = null;
  /** Until the next move. A forced move must then wait, or nobody could go back past it. */
  wasTakenBack = false;
  /** @type {(before: GameState) => void} */
  onChange = () => {};
  /** @type {(color: Color) => boolean} Whether that player sits opposite. */
  sitsOpposite = () => false;
  #arrivedAt = performance.now();
  #shownAt = 0;
  /** Of the move that is on its way. A newer move, or any change of position, cancels it. */
  #ticket = 0;
  #queue = Promise.resolve();
  /** @type {(() => void)[]} */
  #awaitingState = [];
  #contact;
  #signal;

  /**
   * @param {GameState} state
   * @param {AbortSignal} signal
   */
  constructor(state, signal) {
    this.state = state;
    this.keys = seatsOf(state.id);
    this.#signal = signal;
    this.#contact = new Contact(state.id, {
      seats: () => this.keys.held,
      onState: (next) => this.#receive(next),
      onWrongSeat: (color) => this.#giveUp(color),
      onLost: () => this.#goOffline(),
      onDeleted: () => {
        this.deleted = true;
        this.#tell();
      },
    });
  }

  async open() {
    await this.#catchUpLine(this.state);
    await this.#restoreClock();
    addEventListener("pagehide", () => this.#noteClock(), { signal: this.#signal });
    this.#contact.open(this.#signal);
  }

  /** The site's host ends with the page, too soon to store the time spent on this turn. */
  #noteClock() {
    const { id, version, clock } = this.state;
    const left = this.myTurn && clock?.running ? this.timeLeft(this.actor) : null;
    if (left !== null) keepSeats(id, { clock: { version, left: Math.round(left) } });
  }

  async #restoreClock() {
    const { id, version, clock } = this.state;
    if (!clock?.paused || this.keys.clock?.version !== version) return;
    const body = { seat: this.keys.held[this.actor], ...this.keys.clock };
    this.state = await ask(`${id}/clock`, body).catch(() => this.state);
    this.#arrivedAt = performance.now();
  }

  /** The colours that are played from this browser. */
  get mine() {
    return COLORS.filter((color) => this.keys.held[color]);
  }

  /** Whether any person sits at this game, here or elsewhere. */
  get hasSeats() {
    return !this.state.imported && COLORS.some((color) => !this.state[color].level);
  }

  /** Who must act: the side to move, but for Take Me's choice of capturer. */
  get actor() {
    return this.state.pending?.chooser ?? this.state.turn;
  }

  get isOver() {
    return this.state.result !== "*";
  }

  get endedByRules() {
    const offBoard = ["resignation", "agreement", "time", "recorded"];
    return this.isOver && !offBoard.includes(this.state.reason ?? "");
  }

  get myTurn() {
    return !this.isOver && this.mine.includes(this.actor);
  }

  /** @returns {string[]} */
  get choices() {
    if (!this.myTurn || this.unsent) return [];
    return this.state.pending?.moves ?? this.state.moves.map(({ uci }) => uci);
  }

  /** Whether the server stops this page's clock when it hears nothing from it. */
  get clockWaitsForMe() {
    const { seating, white, black } = this.state;
    return this.mine.length > 0 && (seating !== "apart" || Boolean(white.level || black.level));
  }

  /** @param {Color} color */
  timeLeft(color) {
    const { clock, away_after } = this.state;
    const left = clock?.[color] ?? null;
    if (left === null || clock?.running !== color) return left;
    const stopsAt =
      !this.online && this.clockWaitsForMe ? this.#contact.heardAt + away_after : Infinity;
    const elapsed = Math.max(0, Math.min(performance.now(), stopsAt) - this.#arrivedAt);
    return Math.max(0, left - elapsed);
  }

  /** @param {Color} color */
  canTakeBack(color) {
    const { plies, turn, pending, rematch } = this.state;
    const hasMoved = turn === color ? plies >= 2 || Boolean(pending) : plies >= 1;
    return hasMoved && !rematch && (!this.isOver || (this.endedByRules && !this.state.tournament));
  }

  /**
   * Acts for a seat, and tells the player if the server refuses.
   * @param {Color} color
   * @param {string} route
   * @param {object} [fields]
   */
  act(color, route, fields = {}) {
    return this.#reporting(
      color,
      this.#send(color, route, fields, () => true),
    );
  }

  /**
   * Makes a move, and sends it again until it has arrived or the game has gone on without it.
   * @param {string} move
   * @param {string} [lang]
   */
  move(move, lang) {
    const color = this.myTurn ? this.actor : this.mine[0];
    const pace = preferences.humanPace ? "human" : "instant";
    return this.#reporting(color, this.#deliver(color, { move, lang, pace }));
  }

  /**
   * Answers the offer that is shown, and no later one.
   * @param {Color} color
   * @param {boolean} accept
   */
  answer(color, accept) {
    const shown = JSON.stringify(this.state.offer);
    const stands = () => JSON.stringify(this.state.offer) === shown;
    if (accept && this.state.offer?.kind === "rematch") awaitRematch(this.state.id);
    return this.#reporting(color, this.#send(color, "answers", { accept }, stands));
  }

  /**
   * Offers a rematch or a pause. Two players at one screen have agreed to it already.
   * @param {"rematch" | "pause"} offer
   * @param {object} [terms]
   */
  async propose(offer, terms) {
    const [color, other] = this.mine;
    if (offer === "rematch") awaitRematch(this.state.id);
    const offered = await this.act(color, "offers", { offer, ...terms });
    if (offered && other && this.state.offer) await this.answer(other, true);
  }

  /**
   * @param {Color} color
   * @param {Promise<void>} request
   */
  async #reporting(color, request) {
    try {
      await request;
      return true;
    } catch (error) {
      report(error, turnedIf(this.sitsOpposite(color)));
      this.#tell();
      return false;
    }
  }

  /**
   * A request names the version that it is meant for, so a copy that arrives late does nothing.
   * @param {Color} color
   * @param {string} route
   * @param {object} fields
   * @param {() => boolean} stillApplies once the game has changed
   */
  async #send(color, route, fields, stillApplies) {
    const patienceMs = route === "moves" ? SHORT_PATIENCE_MS : undefined;
    for (;;) {
      const { id, version } = this.state;
      try {
        const body = { seat: this.keys.held[color], version, ...fields };
        return await this.#receive(await ask(`${id}/${route}`, body, patienceMs));
      } catch (error) {
        if (!isRefusal(error, "changed")) throw error;
        await this.#receive(await ask(id, undefined, patienceMs));
        if (this.state.version === version || !stillApplies()) throw error;
      }
    }
  }

  /**
   * @param {Color} color
   * @param {{move: string, lang?: string, pace: string}} fields
   */
  async #deliver(color, fields) {
    const ticket = ++this.#ticket;
    const isWanted = () => ticket === this.#ticket;
    while (isWanted()) {
      try {
        return await this.#send(color, "moves", fields, isWanted);
      } catch (error) {
        const isLost = isRefusal(error, "offline");
        if (!isWanted() && (isLost || isRefusal(error, "changed"))) return;
        this.unsent = isLost ? fields.move : null;
        if (!isLost) throw error;
      }
      this.#tell();
      await new Promise((resolve) => this.#awaitingState.push(() => resolve(null)));
    }
  }

  #tell(before = this.state) {
    if (!this.#signal.aborted) this.onChange(before);
  }

  #goOffline() {
    if (!this.online) return;
    this.online = false;
    this.#tell();
  }

  /**
   * A game that was restored from an export has new secrets.
   * @param {Color} color
   */
  async #giveUp(color) {
    const { id } = this.state;
    keepSeats(id, { held: { ...this.keys.held, [color]: undefined }, offered: {} });
    this.keys = seatsOf(id);
    await findSeats(this.state).catch(report);
    this.keys = seatsOf(id);
    this.hasWrongSeat = true;
    this.#tell();
  }

  /** @param {GameState} state */
  #receive(state) {
    const arrivedAt = performance.now();
    this.#queue = this.#queue
      .then(() => this.#adopt(state, arrivedAt))
      .catch((error) => (isRefusal(error, "offline") ? this.#goOffline() : report(error)));
    return this.#queue;
  }

  /**
   * @param {GameState} state
   * @param {number} arrivedAt
   */
  async #adopt(state, arrivedAt) {
    const before = this.state;
    if (state.version < before.version) return;
    const hasMoved = state.plies > before.plies;
    if (hasMoved && state[opponent(state.turn)].level && !prefersStillness()) {
      await pause(this.#shownAt + COMPUTER_PAUSE_MS - performance.now());
    }
    await this.#catchUpLine(state);
    if (state.plies !== before.plies) this.wasTakenBack = !hasMoved;
    if (hasMoved) this.#shownAt = performance.now();
    if (positionOf(state) !== positionOf(before)) {
      this.#ticket++;
      this.unsent = null;
    }
    // Most heartbeats bring nothing, and redrawing would take a button from under a finger.
    const isNews =
      !this.online ||
      state.version !== before.version ||
      state.clock?.running !== before.clock?.running ||
      state.away.join() !== before.away.join();
    this.state = state;
    this.#arrivedAt = arrivedAt;
    this.online = true;
    if (isNews) this.#tell(before);
    this.#awaitingState.splice(0).forEach((resume) => resume());
  }

  /** @param {GameState} state */
  async #catchUpLine({ id, history, last }) {
    const differs = history.findIndex((uci, ply) => uci !== this.line[ply]?.uci);
    if (differs < 0) this.line = this.line.slice(0, history.length);
    else if (last && differs === history.length - 1)
      this.line = [...this.line.slice(0, differs), last];
    else this.line = (await ask(`${id}/line`)).line.slice(0, history.length);
  }
}
