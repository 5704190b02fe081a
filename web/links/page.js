// Opens a link: leads on to what it holds, or says why not.

import { fenAt } from "../board/move-list.js";
import { diagram } from "../board/pictures.js";
import { post, problemText, Refusal } from "../common/api.js";
import { moveNumber, opponent } from "../common/chess.js";
import { button, field, link } from "../common/controls.js";
import { h } from "../common/dom.js";
import { report, toast } from "../common/notices.js";
import { visit } from "../common/place.js";
import { localSan, playerName, t } from "../common/text.js";
import { isPassing } from "../common/troubles.js";
import { ask } from "../game/contact.js";
import { seatsOf } from "../game/seats.js";
import { copyOf, follow, noteLink, sitDown } from "./copy.js";
import { unseal } from "./format.js";
import { askedInPlay, canChange, compare, playAddress, sentGame, standingOf } from "./sent-game.js";

/** @typedef {import("./sent-game.js").SentGame} SentGame */
/** @typedef {import("./copy.js").Copy} Copy */

const PREFIX = "#/link/";
const PLAY = "#/play/";

/**
 * @param {string} title
 * @param {string} lead
 * @param {Child[]} rest
 */
const notice = (title, lead, ...rest) =>
  h(
    "div",
    { class: "page narrow link-page" },
    h("h1", {}, title),
    h("p", { class: "lead" }, lead),
    ...rest,
  );

/** For a link that names another table's address, or that opens in another browser than this. */
function pasteForm() {
  const box = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
  const outcome = h("p", { class: "verdict wrong", role: "alert", hidden: true });
  function open() {
    const [, token] = box.value.split(PREFIX);
    if (token !== undefined) return visit(PREFIX + token.trim());
    outcome.textContent = t("link.none");
    outcome.hidden = false;
  }
  return h(
    "div",
    { class: "stack" },
    field(t("link.paste"), box),
    outcome,
    h("div", { class: "row end" }, button(t("link.open"), open, { class: "primary" })),
  );
}

/** @param {string} lead */
const refusal = (lead) => notice(t("link.refused"), lead, pasteForm());

/**
 * Takes the link's place in the history, so that Back does not open it again.
 * @param {string} hash
 * @param {AbortSignal} signal
 */
function leadTo(hash, signal) {
  if (!signal.aborted) location.replace(hash);
  return h("div", {}, h("h1", { class: "unseen" }, t("link.title")));
}

/**
 * @param {Copy} copy
 * @param {SentGame} sent
 * @param {AbortSignal} signal
 */
async function accept(copy, sent, signal) {
  const { state: before, me } = copy;
  const state = await follow(copy, sent);
  if (before.offer?.by === me && !state.offer && state.result === "*") toast(t("declined.draw"));
  // The sender knows all this already.
  noteLink(state.id, { sent: playAddress(state, me), opened: sent.hash });
  if (sent.copy) noteLink(state.id, { copy: sent.copy });
  return leadTo(`#/game/${state.id}`, signal);
}

/**
 * @param {GameState} kept
 * @param {SentGame} sent
 */
async function forkText(kept, sent) {
  const { fork } = compare(kept, sent);
  /** @type {{line: Ply[]}} */
  const { line } = await ask(`${kept.id}/line`);
  const number = moveNumber(fenAt(kept.start, line, fork));
  const [here, there] = [line, sent.line].map((moves) =>
    moves[fork] ? `${number} ${localSan(moves[fork].san)}` : t("link.a-capture"),
  );
  return t("link.differs.about", { here, there });
}

/**
 * Says why a link has changed nothing, and offers what can be done about it.
 * @param {ReturnType<typeof standingOf>} standing
 * @param {Copy} copy
 * @param {SentGame} sent
 * @param {AbortSignal} signal
 */
async function question(standing, copy, sent, signal) {
  const { state, me, seats } = copy;
  const other = opponent(me);
  const name = playerName(state, other);
  const about =
    standing === "differs" ? await forkText(state, sent) : t(`link.${standing}.about`, { name });
  const isChoice = ["differs", "for-you"].includes(standing) && canChange(state) && seats[other];
  /** @type {(label: string, fen: string) => HTMLElement} */
  const figure = (label, fen) =>
    h("figure", {}, diagram(fen, { flipped: me === "black" }), h("figcaption", {}, label));
  function changeSides() {
    sitDown(state.id, other, seats, sent.game);
    visit(location.hash);
  }
  return notice(
    t(`link.${standing}`),
    about,
    h(
      "div",
      { class: "halves boards" },
      figure(t("link.here"), state.fen),
      figure(t("link.there"), fenAt(state.start, sent.line, sent.line.length)),
    ),
    h(
      "div",
      { class: "row" },
      button(
        t(isChoice ? "link.keep" : "link.to-game"),
        () => leadTo(`#/game/${state.id}`, signal),
        {
          class: "primary",
        },
      ),
      isChoice && button(t("link.follow"), () => accept(copy, sent, signal).catch(report)),
      sent.from === me && seats[other] && button(t("link.i-am", { name }), changeSides),
    ),
  );
}

/**
 * @param {string} hash that a link of a game in play holds
 * @param {AbortSignal} signal
 */
async function openGame(hash, signal) {
  const { variant, stalemate, fen, moves } = askedInPlay(hash);
  const sent = sentGame(hash, await post("position", { variant, stalemate, fen, moves }));
  if (!sent) return refusal(t("link.altered"));
  const copy = await copyOf(sent);
  const { id } = copy.state;
  const standing = standingOf(copy.state, sent, copy.me);
  if (standing !== "news" && standing !== "same") return question(standing, copy, sent, signal);
  if (standing === "same" && seatsOf(id).byLink?.opened === sent.hash) {
    toast(t("link.again"));
    return leadTo(`#/game/${id}`, signal);
  }
  return accept(copy, sent, signal);
}

/** @type {Page} */
export async function linkPage(path, signal) {
  if (path.length === 0) return notice(t("link.title"), t("link.lead"), pasteForm());
  const held = unseal(path.join(""));
  if ("fault" in held) return refusal(t(`link.${held.fault}`, { version: held.version ?? 0 }));
  if (!held.hash.startsWith(PLAY)) return leadTo(held.hash, signal);
  try {
    return await openGame(held.hash, signal);
  } catch (error) {
    if (!(error instanceof Refusal) || isPassing(error)) throw error;
    return refusal(problemText(error));
  }
}

export const openLinkButton = () => link(t("link.title"), "#/link", { icon: "link" });
