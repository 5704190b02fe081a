// The buttons under the moves.

import { button, link } from "../common/controls.js";
import { h } from "../common/dom.js";
import { confirmed, dialog, report, turnedIf } from "../common/notices.js";
import { pgnLink } from "../common/save.js";
import { playerName, t } from "../common/text.js";
import { share } from "../links/card.js";
import { isByLink, linkButtons, sendLink } from "../links/play.js";
import { lastMoverOf } from "../links/sent-game.js";
import { recoverSeat, showLinks, showRules } from "./dialogs.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @param {Color} color
 */
async function askForHint(session, color) {
  if (!session.state[color].hints) await session.act(color, "offers", { offer: "hints" });
  if (session.state[color].hints && session.actor === color) await session.act(color, "hints");
}

/**
 * What the players of these colours can do. With both, each button means the natural one.
 * @param {Session} session
 * @param {Color[]} colors
 */
export function seatButtons(session, colors) {
  if (colors.length === 0 || session.deleted) return [];
  const { state, isOver, actor } = session;
  const me = colors.length === 1 ? colors[0] : actor;
  const lastMover = colors.length === 1 ? me : lastMoverOf(state);
  async function resign() {
    const question = t("resign.question", { name: playerName(state, me) });
    if (await confirmed(question, t("action.resign"), turnedIf(session.sitsOpposite(me))))
      await session.act(me, "resignation");
  }
  const resignButton = !isOver && button(t("action.resign"), resign, { icon: "resign" });
  if (isByLink(session)) return [...linkButtons(session), resignButton];
  return [
    button(t("action.takeback"), () => session.act(lastMover, "offers", { offer: "takeback" }), {
      icon: "takeback",
      disabled: !session.canTakeBack(lastMover),
    }),
    ...(isOver
      ? []
      : [
          !state.tournament &&
            button(t("action.hint"), () => askForHint(session, me), {
              icon: "hint",
              disabled: me !== actor,
            }),
          button(t("action.draw"), () => session.act(me, "offers", { offer: "draw" }), {
            icon: "draw",
          }),
        ]),
    resignButton,
  ];
}

/**
 * @typedef {object} PageActions Those that make no sense just now are false.
 * @property {() => void} flip
 * @property {() => void} type
 * @property {() => string} address of the game as it is shown, for anyone
 * @property {(() => void) | false} playOn
 * @property {(() => void) | false} replay
 */

/**
 * What anyone can do. The rarer things wait behind "More".
 * @param {Session} session
 * @param {PageActions} page
 */
export function commonButtons(session, page) {
  const { state } = session;
  const { playOn, replay } = page;
  const isPlaying = session.mine.length > 0 && !session.isOver;
  const canPause = isPlaying && state.clock && !state.clock.agreed;
  const pause = () => session.propose("pause");
  const shareGame = () => share(t("link.share-game"), t("link.holds-all"), page.address());
  const byLink = isByLink(session);
  const recover = () => recoverSeat(session).catch(report);
  const save = () => pgnLink(t("action.pgn"), state.id);
  /** @param {(chosen: () => unknown) => void} close */
  const rare = (close) => [
    h(
      "div",
      { class: "menu" },
      canPause && button(t("action.pause"), () => close(pause), { icon: "pause" }),
      replay && button(t("action.replay"), () => close(replay), { icon: "back" }),
      button(t("action.flip"), () => close(page.flip), { icon: "flip" }),
      button(t("action.rules"), () => close(() => showRules(state)), { icon: "book" }),
      button(t("link.share-game"), () => close(shareGame), { icon: "share" }),
      byLink &&
        session.isOver &&
        button(t("link.send-result"), () => close(() => sendLink(session)), { icon: "link" }),
      !byLink &&
        button(t("share.title"), () => close(() => showLinks(session).catch(report)), {
          icon: "together",
        }),
      !byLink &&
        session.hasSeats &&
        button(t("seat.recover"), () => close(recover), { icon: "apart" }),
      isPlaying &&
        button(t("moves.type"), () => close(page.type), { icon: "keyboard", class: "narrow-only" }),
      !isPlaying && playOn && button(t("action.play-on"), () => close(playOn), { icon: "forward" }),
      save(),
    ),
  ];
  const more = async () => (await dialog(t("action.more"), rare))?.();
  return [
    session.isOver || state.imported
      ? (state.plies > 0 || state.reason !== "recorded") &&
        link(t("coach.review"), `#/coach/review/game=${state.id}`, { icon: "lens" })
      : !isPlaying && button(t("action.flip"), page.flip, { icon: "flip" }),
    !isPlaying && save(),
    button(t("action.more"), more, { icon: "more" }),
  ];
}
