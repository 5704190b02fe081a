import { Board } from "../board/board.js";
import { askPromotion, MoveInput } from "../board/move-input.js";
import { fenAt, moveBox, MoveList } from "../board/move-list.js";
import { Status } from "../board/status.js";
import { get } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { h, prefersStillness, refill } from "../common/dom.js";
import { report, speak, toast, turnedIf } from "../common/notices.js";
import { language, preferences } from "../common/preferences.js";
import { playMoveSound, playSound } from "../common/sounds.js";
import { gameTitle, spokenMove, t } from "../common/text.js";
import { isByLink } from "../links/play.js";
import { replayAddress } from "../links/sent-game.js";
import { playOnFrom } from "../setup/plan.js";
import { showLinks } from "./dialogs.js";
import { messageFor } from "./messages.js";
import { PlayerBar } from "./player-bar.js";
import { acceptInvitation, carrySeatsToRematch, findSeats, keepSeats } from "./seats.js";
import { Session } from "./session.js";
import { commonButtons, seatButtons } from "./toolbar.js";

const TICK_MS = 100;
const FORCED_MOVE_MS = 450;

/** One player's words and buttons. Face to face, there is one at each end of the board. */
class Place {
  status = new Status();
  toolbar = h("div", { class: "toolbar" });
}

class GameView {
  /** @type {number | null} The ply on the board, while it is not the latest. */
  #browsing = null;
  #forcedTimer = 0;
  #title = h("h1");
  #near = new Place();
  #far = new Place();
  #session;
  #bottom;
  #isFacing;
  #input;
  #moves;
  #bars;
  #box;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    const board = new Board(signal);
    this.#session = session;
    this.#bottom = session.keys.near;
    this.#isFacing = session.state.seating === "facing" && session.mine.length === 2;
    this.#input = new MoveInput(board, (uci) => this.#move(uci));
    this.#moves = new MoveList((ply) => this.#browse(ply), signal);
    this.#bars = [new PlayerBar(session, "near"), new PlayerBar(session, "far")];
    this.#box = moveBox((text) => this.#move(text, language()));
    this.element = h(
      "div",
      { class: `page stage game ${this.#isFacing ? "facing" : ""}` },
      this.#title,
      this.#isFacing &&
        h("div", { class: "place far" }, this.#far.status.element, this.#far.toolbar),
      this.#bars[1].element,
      board.element,
      this.#bars[0].element,
      h(
        "div",
        { class: "place near" },
        this.#near.status.element,
        this.#moves.element,
        this.#box,
        this.#near.toolbar,
      ),
    );
    session.sitsOpposite = (color) => this.#isFacing && color !== this.#bottom;
    session.onChange = (before) => this.#onChange(before);
    const ticker =
      session.state.clock && setInterval(() => this.#bars.forEach((bar) => bar.tick()), TICK_MS);
    signal.addEventListener("abort", () => [ticker ?? 0, this.#forcedTimer].forEach(clearInterval));
    carrySeatsToRematch(session.state);
    this.#draw();
    this.#actUnasked();
  }

  flip = () => {
    this.#bottom = opponent(this.#bottom);
    this.#draw();
  };

  /** From the position shown, or from the one before it if the rules ended the game there. */
  get playOn() {
    const { state, line, endedByRules } = this.#session;
    const ply = this.#browsing ?? line.length - (endedByRules ? 1 : 0);
    return ply >= 0 && (() => playOnFrom(state, fenAt(state.start, line, ply)));
  }

  /** Face to face, the moves are out of the way until the game is over or someone asks. */
  get replay() {
    const { line } = this.#session;
    return this.#hidesMoves() && line.length > 0 && (() => this.#browse(line.length - 1));
  }

  address = () => replayAddress(this.#session.state, this.#browsing);

  #hidesMoves = () => this.#isFacing && this.#browsing === null && !this.#session.isOver;

  type = () => {
    this.#box.classList.add("wanted");
    this.#box.querySelector("input")?.focus();
  };

  /**
   * @param {string} move
   * @param {string} [lang]
   */
  #move(move, lang) {
    clearTimeout(this.#forcedTimer);
    return this.#session.move(move, lang);
  }

  /** @param {number} ply */
  #browse(ply) {
    const { line, state } = this.#session;
    this.#browsing = ply === line.length ? null : ply;
    if (ply > 0) speak(spokenMove(fenAt(state.start, line, ply - 1), line[ply - 1]));
    this.#draw();
  }

  /** @param {GameState} before */
  #onChange(before) {
    const { state } = this.#session;
    if (state.rematch && !before.rematch) {
      carrySeatsToRematch(state);
      location.hash = `#/game/${state.rematch.id}`;
      return;
    }
    if (state.plies !== before.plies) this.#browsing = null;
    this.#announce(before);
    this.#draw();
    if (state.version > before.version) this.#actUnasked();
  }

  /** @param {GameState} before */
  #announce(before) {
    const { state, line } = this.#session;
    if (state.version === before.version) return;
    if (state.plies > before.plies && state.last) {
      playMoveSound(state.last.san);
      speak(spokenMove(fenAt(state.start, line, line.length - 1), state.last));
    }
    if (state.plies < before.plies) speak(t("status.taken-back"));
    if (state.hint && !before.hint)
      speak(`${t("action.hint")}: ${spokenMove(state.fen, { uci: state.hint, san: "" })}`);
    if (state.declined) {
      const isFar = Boolean(before.offer && this.#session.sitsOpposite(before.offer.by));
      toast(t(`declined.${state.declined}`), turnedIf(isFar));
    }
    if (state.offer && !before.offer) playSound("offer");
    if (state.result !== "*" && before.result === "*") playSound("end");
  }

  /** Plays or asks for what is bound to follow. */
  async #actUnasked() {
    const { state, choices, actor } = this.#session;
    clearTimeout(this.#forcedTimer);
    if (choices.length === 0 || state.clock?.agreed) return;
    if (state.pending && actor === state.turn && !document.querySelector("dialog")) {
      const move = await askPromotion(choices, actor[0], this.#isTurned());
      if (move) await this.#move(move);
    } else if (
      preferences.forcedMoves &&
      choices.length === 1 &&
      !state.offer &&
      !this.#session.wasTakenBack
    ) {
      this.#forcedTimer = setTimeout(
        () => this.#move(choices[0]),
        prefersStillness() ? 0 : FORCED_MOVE_MS,
      );
    }
  }

  #isTurned = () => this.#hidesMoves() && this.#session.sitsOpposite(this.#session.actor);

  /** @returns {Omit<import("../board/move-input.js").Scene, "fen">} */
  #liveScene() {
    const { state, choices, mine, myTurn, isOver, actor, unsent } = this.#session;
    const arrow = unsent
      ? state.moves.find(({ uci }) => uci === unsent)?.uci
      : myTurn && state.hint;
    const isLive = mine.length === 1 && !isByLink(this.#session);
    const canPremove = preferences.premoves && isLive && !myTurn && !isOver;
    return {
      moves: choices,
      victims: state.pending ? [state.pending.victim] : myTurn ? state.victims : [],
      picks: actor !== state.turn ? "capturer" : state.variant === "takeme" ? "victim" : undefined,
      premoves: canPremove ? mine[0] : undefined,
      check: state.check,
      arrows: arrow ? [arrow] : [],
    };
  }

  #draw() {
    const session = this.#session;
    const { state, line, mine } = session;
    const ply = this.#browsing ?? line.length;
    const fen = fenAt(state.start, line, ply);
    const top = opponent(this.#bottom);
    this.#input.show({
      ...(this.#browsing === null && this.#liveScene()),
      fen,
      last: line[ply - 1]?.uci,
      flipped: this.#bottom === "black",
      turned: this.#isTurned(),
    });
    this.#title.textContent = gameTitle(state);
    this.#bars[0].show(this.#bottom, fen);
    this.#bars[1].show(top, fen);
    this.#moves.show(state.start, line, ply);
    this.element.dataset.version = String(state.version);
    this.element.classList.toggle("rematching", state.offer?.kind === "rematch");
    this.element.classList.toggle("replaying", !this.#hidesMoves());
    this.#box.hidden = mine.length === 0 || session.isOver;

    const near = this.#isFacing ? [this.#bottom] : mine;
    const toLatest = this.#browsing !== null && (() => this.#browse(line.length));
    this.#near.status.show(messageFor(session, near, toLatest));
    refill(this.#near.toolbar, ...seatButtons(session, near), ...commonButtons(session, this));
    if (!this.#isFacing) return;
    this.#far.status.show(messageFor(session, [top], toLatest));
    refill(this.#far.toolbar, ...seatButtons(session, [top]));
  }
}

/** @type {Page} */
export async function gamePage([id = "", ...invitation], signal) {
  /** @type {GameState} */
  const state = await get(`games/${encodeURIComponent(id)}`);
  const isInvited = invitation.some(Boolean);
  const isWrongLink = isInvited && !(await acceptInvitation(id, invitation));
  // So that sharing the address shares no seat.
  if (isInvited && !signal.aborted) history.replaceState(null, "", `#/game/${id}`);
  await findSeats(state);
  const session = new Session(state, signal);
  session.hasWrongSeat = isWrongLink;
  await session.open();
  const view = new GameView(session, signal);
  if (Object.keys(session.keys.offered).length > 0 && !session.keys.invited) {
    keepSeats(id, { invited: true });
    showLinks(session).catch(report);
  }
  return view.element;
}
