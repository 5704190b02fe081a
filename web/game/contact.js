// A page's line to one game. Events bring the news at once. A heartbeat tells the server that the
// player is there, and finds out a connection that has gone silent, which no event would.

import { call, listen, Refusal } from "../common/api.js";

const BEAT_MS = 1500;
const PATIENCE_MS = 15000;
/** For a heartbeat or a move. Both are sent again, so giving up early costs nothing. */
export const SHORT_PATIENCE_MS = 3000;

/** @param {unknown} error @param {string} code */
export const isRefusal = (error, code) => error instanceof Refusal && error.code === code;

/**
 * A request about a game, which counts as lost unless it is answered in time.
 * @param {string} path below the games, from the id on
 * @param {object} [body] makes it a POST
 */
export const ask = (path, body, patienceMs = PATIENCE_MS) =>
  call(`games/${path}`, {
    signal: AbortSignal.timeout(patienceMs),
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });

/**
 * @typedef {object} Listener
 * @property {() => Seats} seats those to speak for
 * @property {(state: GameState) => unknown} onState
 * @property {(color: Color) => void} onWrongSeat
 * @property {() => void} onLost
 * @property {() => void} onDeleted
 */

export class Contact {
  /** When the last heartbeat that was answered set out. */
  heardAt = performance.now();
  /** @type {Stream | undefined} */
  #stream;
  #streamedVersion = -1;
  #beatVersion = -1;
  #timer = 0;
  #beats = 0;
  #isClosed = false;
  #id;
  #listener;

  /**
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(id, listener) {
    this.#id = id;
    this.#listener = listener;
  }

  /** @param {AbortSignal} signal */
  open(signal) {
    if (signal.aborted) return;
    const onVisibility = () => (document.hidden ? this.#leave() : this.#beat());
    document.addEventListener("visibilitychange", onVisibility, { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
    addEventListener("online", () => this.#beat(), { signal });
    addEventListener("offline", () => this.#beat(), { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#beat();
  }

  /** Asks for the state now, and goes on asking. */
  async #beat() {
    if (this.#isClosed) return;
    clearTimeout(this.#timer);
    const [beat, startedAt] = [++this.#beats, performance.now()];
    const isLatest = () => beat === this.#beats && !this.#isClosed;
    try {
      const state = await this.#fetchState();
      if (!isLatest()) return;
      this.heardAt = startedAt;
      this.#mendStream(state.version);
      this.#listener.onState(state);
    } catch (error) {
      if (!isLatest()) return;
      if (isRefusal(error, "no-such-game")) return this.#deleted();
      this.#closeStream();
      this.#listener.onLost();
    }
    this.#timer = setTimeout(() => this.#beat(), startedAt + BEAT_MS - performance.now());
  }

  /** @returns {Promise<GameState>} */
  async #fetchState() {
    let state;
    for (const [color, seat] of document.hidden ? [] : this.#seats()) {
      try {
        state = await ask(`${this.#id}/presence`, { seat }, SHORT_PATIENCE_MS);
      } catch (error) {
        if (isRefusal(error, "offline")) throw error;
        if (isRefusal(error, "not-your-seat")) this.#listener.onWrongSeat(color);
      }
    }
    return state ?? ask(this.#id, undefined, SHORT_PATIENCE_MS);
  }

  #seats = () =>
    /** @type {[Color, string][]} */ (Object.entries(this.#listener.seats())).filter(
      ([, seat]) => seat,
    );

  /**
   * A stream that still lacks what the heartbeat before this one saw has stalled.
   * @param {number} version
   */
  #mendStream(version) {
    if (this.#streamedVersion < this.#beatVersion) this.#closeStream();
    this.#beatVersion = version;
    // A browser allows six connections to a server, so a hidden tab makes do with the heartbeat.
    if (this.#stream || document.hidden) return;
    let hasWorked = false;
    this.#stream = listen(this.#id);
    this.#stream.onmessage = ({ data }) => {
      const state = JSON.parse(data);
      if (state.deleted) return this.#deleted();
      hasWorked = true;
      this.#streamedVersion = state.version;
      this.#listener.onState(state);
    };
    this.#stream.onerror = () => {
      this.#closeStream();
      if (hasWorked) this.#beat();
    };
  }

  #closeStream() {
    this.#stream?.close();
    this.#stream = undefined;
  }

  /** If this is lost, the server notices the silence a few seconds later. */
  #leave() {
    this.#closeStream();
    for (const [, seat] of this.#seats()) {
      const body = JSON.stringify({ seat, here: false });
      call(`games/${this.#id}/presence`, { method: "POST", body, keepalive: true }).catch(() => {});
    }
  }

  #close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#leave();
  }

  #deleted() {
    this.#close();
    this.#listener.onDeleted();
  }
}
