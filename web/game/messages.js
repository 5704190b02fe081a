// What the table says to a player: whose turn it is, what is on offer, or how the game ended.

import { opponent } from "../common/chess.js";
import { clubMemory } from "../common/club.js";
import { button, link } from "../common/controls.js";
import { h } from "../common/dom.js";
import { report } from "../common/notices.js";
import { gameTitle, pieceName, playerName, resultText, t, winnerOf } from "../common/text.js";
import { isByLink, linkMessage } from "../links/play.js";
import { changeText } from "../setup/difficulty.js";
import { askRematch, recoverSeat } from "./dialogs.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../board/status.js").Message} Message */

/** @param {GameSummary} game */
function reasonText(game) {
  const winner = winnerOf(game.result);
  if (!game.reason) return "";
  if (game.reason === "recorded" && !game.imported) return t("result.entered");
  if (!winner) return t(`drawn.${game.reason}`);
  const names = { winner: playerName(game, winner), loser: playerName(game, opponent(winner)) };
  const byCount = game.reason === "stalemate" && game.stalemate !== "win";
  return t(byCount ? "won.fewer" : `won.${game.reason}`, names);
}

/**
 * @param {GameState} state
 * @param {Offer} offer
 * @param {Color[]} colors
 */
function rematchText(state, offer, colors) {
  const { giver, odds } = offer;
  /** @param {Color} color a player's in one of the two games, to find theirs in the other */
  const across = (color) => (offer.swap ? opponent(color) : color);
  const sides =
    colors.length === 1
      ? t(`rematch.you-${across(colors[0])}`)
      : t("rematch.white", { name: playerName(state, across("white")) });
  if (!giver) return `${gameTitle(offer)}. ${sides}`;
  const name = playerName(state, across(giver));
  return `${t("pair.gives", { name, odds: t(`gift.${odds}`) })} ${sides}`;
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
  const detail = offer.kind === "rematch" ? rematchText(state, offer, colors) : "";
  /** @type {(color: Color, accept: boolean) => () => unknown} */
  const answer = (color, accept) => () => session.answer(color, accept);
  const buttons = colors.includes(asked)
    ? [
        button(t("action.accept"), answer(asked, true), { class: "primary" }),
        button(t("action.decline"), answer(asked, false)),
      ]
    : [colors.includes(offer.by) && button(t("action.withdraw"), answer(offer.by, false))];
  const headline = t(`offer.${offer.kind}`, { name: playerName(state, offer.by) });
  return { tone: "asking", headline, detail, buttons };
}

/** @param {string} tournament */
const clubLink = (tournament) =>
  link(
    t("action.to-club"),
    clubMemory().ticket ? "#/club/join" : `#/club/tournament/id=${tournament}`,
    { class: "button primary" },
  );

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
      button(t("action.rematch"), () => askRematch(session, colors[0]), { class: "primary" });
  const next = colors.length > 0 && !state.rematch && state.adapts?.next;
  const iWon = colors.length === 1 && winnerOf(state.result) === colors[0];
  return {
    tone: "over",
    headline: iWon ? t("result.you-win") : resultText(state),
    detail: [reasonText(state), next && changeText(next)].filter(Boolean).join(" "),
    buttons: [state.tournament ? clubLink(state.tournament) : onwards],
  };
}

/** @param {Session} session */
const recoverButton = (session) =>
  session.hasSeats && button(t("seat.mine"), () => recoverSeat(session).catch(report));

/**
 * @param {Session} session
 * @param {Color[]} colors none of which is to move
 * @returns {Message}
 */
function waitingMessage(session, colors) {
  const { state, actor } = session;
  const name = playerName(state, actor);
  const doing = state.pending ? "choosing" : state[actor].level ? "thinking" : "to-move";
  const headline = t(`status.${doing}`, { name });
  if (colors.length === 0)
    return { headline, detail: t("status.watching"), buttons: [recoverButton(session)] };
  if (state[actor].level || session.myTurn) return { headline };
  if (state.clock?.paused) {
    const start = button(t("action.start-clock"), () => session.act(colors[0], "clock"));
    return { headline, detail: t("status.paused"), buttons: [start] };
  }
  if (!state.away.includes(actor)) return { headline };
  const pause = button(t("action.pause"), () => session.propose("pause"));
  return { headline, detail: t("status.away"), buttons: [state.clock?.running && pause] };
}

/**
 * @param {Session} session
 * @param {Color[]} colors one of which is to move
 * @returns {Message}
 */
function turnMessage({ state, actor }, colors) {
  const name = playerName(state, actor);
  const headline = colors.length === 1 ? t("status.your-move") : t("status.to-move", { name });
  // An arrow cannot show which piece to promote to.
  const promotion = actor === state.turn && state.hint?.[4];
  if (promotion)
    return {
      headline,
      detail: t("status.hint-promotes", { piece: pieceName(actor[0] + promotion) }),
    };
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
 * @returns {Message}
 */
function offlineMessage({ state, isOver, unsent, clockWaitsForMe }) {
  const isTimed = state.clock && !state.clock.agreed && !isOver;
  const clock = isTimed && t(clockWaitsForMe ? "status.clock-waits" : "status.clock-runs");
  const doing = t(unsent ? "status.resending" : "status.retrying");
  return {
    tone: "urgent",
    headline: t("status.offline"),
    detail: [doing, clock].filter(Boolean).join(" "),
  };
}

/**
 * @param {Session} session
 * @param {Color[]} colors
 * @returns {Message}
 */
function pauseMessage(session, colors) {
  const resume =
    colors.length > 0 &&
    button(t("action.resume"), () => session.act(colors[0], "clock"), { class: "primary" });
  const detail = t("status.to-move", { name: playerName(session.state, session.actor) });
  return {
    tone: "asking",
    headline: t("status.pause"),
    detail,
    buttons: [resume || recoverButton(session)],
  };
}

/**
 * @param {Session} session
 * @param {Color[]} colors
 * @param {(() => void) | false} toLatest while the board shows an earlier position
 * @returns {Message}
 */
export function messageFor(session, colors, toLatest) {
  const { state } = session;
  if (session.deleted) return { tone: "urgent", headline: t("status.deleted") };
  if (!session.online || session.unsent) return offlineMessage(session);
  if (session.hasWrongSeat && colors.length === 0) {
    const [headline, detail] = [t("seat.wrong"), t("seat.wrong-note")];
    return { tone: "urgent", headline, detail, buttons: [recoverButton(session)] };
  }
  const { offer } = state;
  const byLink = isByLink(session);
  const goesWithLink = byLink && offer?.kind === "draw" && offer.by === colors[0];
  /** @param {Message} usual */
  const worded = (usual) => (byLink ? linkMessage(session, usual) : usual);
  if (offer && !goesWithLink) return offerMessage(session, offer, colors);
  if (session.isOver || state.imported) return worded(endMessage(session, colors));
  if (toLatest)
    return { headline: t("status.earlier"), buttons: [button(t("action.to-game"), toLatest)] };
  if (state.clock?.agreed) return pauseMessage(session, colors);
  return worded((colors.includes(session.actor) ? turnMessage : waitingMessage)(session, colors));
}
