// What the table says to a player: whose turn it is, what is on offer, or how the game ended.

import { opponent } from "../common/chess.js";
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { gameTitle, playerName, resultText, t, winnerOf } from "../common/text.js";
import { askRematch } from "./dialogs.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../board/status.js").Message} Message */

/** @param {GameSummary} game */
function reasonText(game) {
  const winner = winnerOf(game.result);
  if (!game.reason) return "";
  if (!winner) return t(`drawn.${game.reason}`);
  const names = { winner: playerName(game, winner), loser: playerName(game, opponent(winner)) };
  const byCount = game.reason === "stalemate" && game.stalemate !== "win";
  return t(byCount ? "won.fewer" : `won.${game.reason}`, names);
}

/**
 * @param {GameState} state
 * @param {Offer} offer
 */
function rematchText(state, offer) {
  const { giver, odds } = offer;
  if (!giver) return gameTitle(offer);
  const name = playerName(state, offer.swap ? opponent(giver) : giver);
  return t("pair.gives", { name, odds: t(`gift.${odds}`) });
}

/**
 * @param {Session} session
 * @param {Offer} offer
 * @param {Color[]} colors
 * @returns {Message}
 */
function offerMessage(session, offer, colors) {
  const { state } = session;
  const asked = opponent(offer.by);
  const detail = offer.kind === "rematch" ? rematchText(state, offer) : "";
  /** @type {(color: Color, accept: boolean) => () => unknown} */
  const answer = (color, accept) => () => session.act(color, "answers", { accept });
  const buttons = colors.includes(asked)
    ? [
        button(t("action.accept"), answer(asked, true), { class: "primary" }),
        button(t("action.decline"), answer(asked, false)),
      ]
    : [colors.includes(offer.by) && button(t("action.withdraw"), answer(offer.by, false))];
  const headline = t(`offer.${offer.kind}`, { name: playerName(state, offer.by) });
  return { tone: "asking", headline, detail, buttons };
}

/**
 * @param {Session} session
 * @param {Color[]} colors
 * @returns {Message}
 */
function endMessage(session, colors) {
  const { state } = session;
  const onwards = state.rematch
    ? h(
        "a",
        { class: "button primary", href: `#/game/${state.rematch.id}` },
        t("action.to-rematch"),
      )
    : colors.length > 0 &&
      button(t("action.rematch"), () => askRematch(session), { class: "primary" });
  const iWon = colors.length === 1 && winnerOf(state.result) === colors[0];
  return {
    tone: "over",
    headline: iWon ? t("result.you-win") : resultText(state),
    detail: reasonText(state),
    buttons: [onwards],
  };
}

/**
 * @param {Session} session
 * @param {Color[]} colors
 * @returns {Message}
 */
function turnMessage(session, colors) {
  const { state, actor } = session;
  const name = playerName(state, actor);
  if (!colors.includes(actor)) {
    const startClock = () => session.act(colors[0], "clock");
    const isPaused = state.clock?.paused && colors.length > 0;
    const doing = state.pending ? "choosing" : state[actor].level ? "thinking" : "to-move";
    return {
      headline: t(`status.${doing}`, { name }),
      detail: isPaused ? t("status.paused") : colors.length ? "" : t("status.watching"),
      buttons: [isPaused && button(t("action.start-clock"), startClock)],
    };
  }
  const headline = colors.length === 1 ? t("status.your-move") : t("status.to-move", { name });
  if (state.pending) {
    const detail =
      actor === state.turn
        ? t("status.choose-promotion")
        : t("status.choose-capturer", { square: state.pending.victim });
    return { tone: "urgent", headline: t("status.you-choose", { name }), detail };
  }
  if (state.victims.length > 0)
    return { tone: "urgent", headline, detail: t("error.must-capture") };
  return state.check ? { tone: "urgent", headline, detail: t("status.check") } : { headline };
}

/**
 * @param {Session} session
 * @param {Color[]} colors
 * @returns {Message}
 */
export function messageFor(session, colors) {
  const { state } = session;
  if (session.deleted) return { tone: "urgent", headline: t("status.deleted") };
  if (!session.online)
    return { tone: "urgent", headline: t("status.offline"), detail: t("status.retrying") };
  if (state.offer) return offerMessage(session, state.offer, colors);
  return session.isOver || state.imported
    ? endMessage(session, colors)
    : turnMessage(session, colors);
}
