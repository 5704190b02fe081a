// A tournament as it goes on. One stream brings every board's moves, and word of anything else.

import { listen, Refusal } from "../common/api.js";
import { every, send, tournamentPath } from "./shared.js";

/** Finds out a stream that has gone silent, and a game that was deleted. */
const HEARTBEAT_MS = 10000;
const RETRY_MS = 1500;
/** Long enough for a look at the last game, and for a third and fourth player to come free. */
const REST_MS = 12000;

export class LiveTournament {
  /** @type {Map<string, SmallBoard & {arrivedAt: number}>} */
  boards = new Map();
  /** @type {"online" | "offline" | "deleted"} */
  contact = "online";
  onChange = () => {};
  /** @type {(id: string) => void} */
  onBoard = () => {};
  /** @type {Stream | undefined} */
  #stream;
  #asked = 0;
  #adopted = 0;
  #isFetching = false;
  #isStale = false;
  #retry = 0;
  #signal;

  /**
   * @param {string | undefined} id
   * @param {AbortSignal} signal
   */
  static open = async (id, signal) =>
    new LiveTournament(await send("GET", tournamentPath(id)), signal);

  /**
   * @param {Tournament} event
   * @param {AbortSignal} signal
   */
  constructor(event, signal) {
    this.event = event;
    this.#signal = signal;
    event.boards.forEach((board) => this.#keep(board));
    signal.addEventListener("abort", () => this.#closeStream());
    // A browser allows six connections to a server, so a hidden tab makes do with the heartbeat.
    document.addEventListener("visibilitychange", () => document.hidden && this.#closeStream(), {
      signal,
    });
    every(HEARTBEAT_MS, signal, () => this.refresh(true));
    this.#openStream();
  }

  /** The pairings whose boards are in use, and any bye of the latest round. */
  get current() {
    const { pairings, round, system } = this.event;
    const latest = new Map(pairings.map((pairing) => [pairing.board, pairing]));
    const isCurrent = (/** @type {Pairing} */ each) =>
      each.round === round || (each.game && each.result === "*");
    const shown = pairings.filter(
      (each) =>
        isCurrent(each) &&
        (system !== "open" || each.result === "*" || latest.get(each.board) === each),
    );
    return shown.sort((a, b) => a.board - b.board);
  }

  get inPlay() {
    return this.event.pairings.filter(({ game, result }) => game && result === "*");
  }

  /** Those who are here and have no game: in a round, none of that round. */
  get free() {
    const { players, pairings, round, system, giver } = this.event;
    const games =
      system === "open"
        ? this.inPlay
        : pairings.filter((each) => each.game && each.round === round);
    const busy = new Set(games.flatMap(({ white, black }) => [white, black]));
    return players
      .filter(({ name, away }) => !away && !busy.has(name) && name !== giver)
      .map(({ name }) => name);
  }

  /**
   * @param {string} method
   * @param {string} route below the tournament's own
   * @param {object} [body]
   */
  async request(method, route, body) {
    const ticket = ++this.#asked;
    const event = await send(method, tournamentPath(this.event.id) + route, body);
    if (ticket < this.#adopted || this.#signal.aborted) return false;
    this.#adopted = ticket;
    this.event = event;
    this.contact = "online";
    const hasMissed = event.boards
      .map((/** @type {SmallBoard} */ board) => this.#keep(board))
      .includes(true);
    this.onChange();
    return hasMissed;
  }

  /** @param {string[]} players Whoever is admitted on a tournament's page has come to play in it. */
  enter = (players) =>
    players.length > 0 && !this.event.finished && this.request("POST", "/players", { players });

  /** @param {boolean} [isHeartbeat] */
  async refresh(isHeartbeat) {
    this.#isStale = this.#isFetching;
    if (this.#isFetching || this.#signal.aborted) return;
    this.#isFetching = true;
    clearTimeout(this.#retry);
    try {
      if ((await this.request("GET", "")) && isHeartbeat) this.#closeStream();
      this.#openStream();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#lose(error.code === "no-such-tournament" ? "deleted" : "offline");
    } finally {
      this.#isFetching = false;
    }
    if (this.#isStale) await this.refresh();
  }

  /** An open evening's free players are paired once they have had a rest, if the host so chose. */
  pairUnasked() {
    let since = 0;
    let refused = "";
    every(1000, this.#signal, () => {
      const { automatic, finished, round, version } = this.event;
      const state = JSON.stringify([version, this.free, this.inPlay.length]);
      const isDue =
        automatic && !finished && round > 0 && this.free.length >= 2 && state !== refused;
      since = isDue ? since || Date.now() : 0;
      if (!isDue || Date.now() < since + REST_MS) return;
      since = 0;
      this.request("POST", "/rounds", { version, patient: true }).catch((error) => {
        if (error.code === "nobody-to-pair") refused = state;
      });
    });
  }

  /**
   * Says whether it is a later state of a board that was known.
   * @param {SmallBoard} board
   */
  #keep(board) {
    const known = this.boards.get(board.id);
    if (!known || known.version <= board.version)
      this.boards.set(board.id, { ...board, arrivedAt: performance.now() });
    return known !== undefined && known.version < board.version;
  }

  /** @param {"offline" | "deleted"} contact */
  #lose(contact) {
    this.#closeStream();
    this.contact = contact;
    if (contact === "offline") this.#retry = setTimeout(() => this.refresh(), RETRY_MS);
    if (!this.#signal.aborted) this.onChange();
  }

  #openStream() {
    if (this.#stream || document.hidden || this.#signal.aborted) return;
    this.#stream = listen(this.event.id, "tournaments");
    this.#stream.onerror = () => this.#lose("offline");
    this.#stream.onmessage = ({ data }) => {
      /** @type {{board?: SmallBoard}} */
      const { board } = JSON.parse(data);
      if (!board) return this.refresh();
      if (this.boards.get(board.id)?.result !== board.result) this.refresh();
      this.#keep(board);
      this.onBoard(board.id);
    };
  }

  #closeStream() {
    this.#stream?.close();
    this.#stream = undefined;
  }
}
