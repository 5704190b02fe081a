// One game as this browser knows it, kept up to date by the server's events.

import { get, post } from "../common/api.js";
import { COLORS, opponent } from "../common/chess.js";
import { pause, prefersStillness } from "../common/dom.js";
import { report } from "../common/notices.js";
import { seatsOf } from "./seats.js";

const RETRY_MS = 2000;
const HIDDEN_POLL_MS = 3000;
/** A reply that lands with one's own move is hard to follow. */
const COMPUTER_PAUSE_MS = 400;

export class Session {
  /** @type {Ply[]} */
  line = [];
  online = true;
  deleted = false;
  /** Until the next move. A forced move must then wait, or nobody could go back past it. */
  wasTakenBack = false;
  /** @type {(before: GameState) => void} */
  onChange = () => {};
  #arrivedAt = performance.now();
  #shownAt = 0;
  #resumedAt = -Infinity;
  #queue = Promise.resolve();
  #stopListening = () => {};
  #signal;

  /**
   * @param {GameState} state
   * @param {AbortSignal} signal
   */
  constructor(state, signal) {
    this.state = state;
    this.keys = seatsOf(state.id);
    this.#signal = signal;
  }

  async open() {
    await this.#catchUpLine(this.state);
    const signal = this.#signal;
    const listen = () => this.#listen();
    document.addEventListener("visibilitychange", listen, { signal });
    addEventListener("online", listen, { signal });
    signal.addEventListener("abort", listen);
    listen();
  }

  /** The colours that are played from this browser. */
  get mine() {
    return COLORS.filter((color) => this.keys.held[color]);
  }

  /** Who must act: the side to move, but for Take Me's choice of capturer. */
  get actor() {
    return this.state.pending?.chooser ?? this.state.turn;
  }

  get isOver() {
    return this.state.result !== "*";
  }

  get myTurn() {
    return !this.isOver && this.mine.includes(this.actor);
  }

  /** @returns {string[]} */
  get choices() {
    if (!this.myTurn) return [];
    return this.state.pending?.moves ?? this.state.moves.map(({ uci }) => uci);
  }

  /** @param {Color} color */
  timeLeft(color) {
    const { clock } = this.state;
    const left = clock?.[color] ?? null;
    if (left === null || clock?.running !== color || !this.online) return left;
    return Math.max(0, left - (performance.now() - this.#arrivedAt));
  }

  /** @param {Color} color */
  canTakeBack(color) {
    const { plies, turn, pending, reason, rematch } = this.state;
    const hasMoved = turn === color ? plies >= 2 || Boolean(pending) : plies >= 1;
    return hasMoved && !rematch && !["resignation", "agreement", "time"].includes(reason ?? "");
  }

  /**
   * Acts for a seat, and tells the player if the server refuses.
   * @param {Color} color
   * @param {string} route
   * @param {object} [fields]
   */
  async act(color, route, fields = {}) {
    try {
      const seat = this.keys.held[color];
      await this.#receive(await post(`games/${this.state.id}/${route}`, { seat, ...fields }));
      return true;
    } catch (error) {
      report(error);
      if (!this.#signal.aborted) this.onChange(this.state);
      return false;
    }
  }

  /** Not over and over: while the disk is full, the clock stops again each time. */
  async resumeClock() {
    if (performance.now() - this.#resumedAt < RETRY_MS) return;
    this.#resumedAt = performance.now();
    if (await this.act(this.actor, "clock")) this.#resumedAt = -Infinity;
  }

  /**
   * Offers a rematch. Two players at one screen have agreed to it already.
   * @param {object} terms
   */
  async offerRematch(terms) {
    const [color, other] = this.mine;
    const offered = await this.act(color, "offers", { offer: "rematch", ...terms });
    if (offered && other) await this.act(other, "answers", { accept: true });
  }

  // A browser allows six connections to a server, so a hidden tab gives its stream up and polls.
  #listen() {
    this.#stopListening();
    if (this.#signal.aborted || this.deleted) return;
    if (document.hidden) {
      const timer = setInterval(() => this.#poll(), HIDDEN_POLL_MS);
      this.#stopListening = () => clearInterval(timer);
      return;
    }
    let retry = 0;
    const source = new EventSource(`/api/games/${this.state.id}/events`);
    source.onmessage = (event) => this.#receive(JSON.parse(event.data));
    source.onerror = () => {
      this.#setOnline(false);
      if (source.readyState !== EventSource.CLOSED) return;
      this.#poll();
      retry = setTimeout(() => this.#listen(), RETRY_MS);
    };
    this.#stopListening = () => {
      source.close();
      clearTimeout(retry);
    };
  }

  #poll() {
    get(`games/${this.state.id}`).then(
      (state) => this.#receive(state),
      (error) => (error.code === "no-such-game" ? this.#markDeleted() : this.#setOnline(false)),
    );
  }

  #markDeleted() {
    this.deleted = true;
    this.#listen();
    this.onChange(this.state);
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online || this.#signal.aborted) return;
    const { clock } = this.state;
    if (clock?.running) clock[clock.running] = this.timeLeft(clock.running);
    this.online = online;
    this.onChange(this.state);
  }

  /** @param {GameState} state */
  #receive(state) {
    const arrivedAt = performance.now();
    this.#queue = this.#queue
      .then(() => ("deleted" in state ? this.#markDeleted() : this.#adopt(state, arrivedAt)))
      .catch((error) => {
        report(error);
        this.#listen();
      });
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
    this.state = state;
    this.#arrivedAt = arrivedAt;
    this.online = true;
    if (!this.#signal.aborted) this.onChange(before);
  }

  /** @param {GameState} state */
  async #catchUpLine({ id, history, last }) {
    const differs = history.findIndex((uci, ply) => uci !== this.line[ply]?.uci);
    if (differs < 0) this.line = this.line.slice(0, history.length);
    else if (last && differs === history.length - 1)
      this.line = [...this.line.slice(0, differs), last];
    else this.line = (await get(`games/${id}/line`)).line.slice(0, history.length);
  }
}
