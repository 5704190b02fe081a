// What the game's page says and does differently when the game is played by link.

import { tableInfo } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { confirmed, report } from "../common/notices.js";
import { playerName, t } from "../common/text.js";
import { ask } from "../game/contact.js";
import { seatsOf } from "../game/seats.js";
import { share } from "./card.js";
import { noteLink } from "./copy.js";
import { isUnanswered, playAddress } from "./sent-game.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("../board/status.js").Message} Message */

/** @param {Session} session */
export const isByLink = ({ keys, mine }) => Boolean(keys.byLink) && mine.length === 1;

/** @param {Session} session */
const otherName = ({ state, mine }) => playerName(state, opponent(mine[0]));

/** @param {Session} session Another tab may have sent it, so this is not taken from its keys. */
const isSent = ({ state, mine }) => seatsOf(state.id).byLink?.sent === playAddress(state, mine[0]);

/** @param {Session} session */
export async function sendLink(session) {
  const { state, mine } = session;
  const { game = state.id, copy, proxy } = seatsOf(state.id).byLink ?? {};
  const table = await tableInfo().catch(report);
  if (!table) return;
  const keys = { game, copy: game === state.id ? copy : state.id, seat: table.lan ? proxy : "" };
  const name = otherName(session);
  const note = t(session.isOver ? "link.send-end" : "link.send-note", { name });
  await share(t("link.send-to", { name }), note, playAddress(state, mine[0], keys), () => {
    noteLink(state.id, { sent: playAddress(state, mine[0]) });
    session.onChange(session.state);
  });
}

/**
 * Accepts this player's own offer for the opponent, who finds it done in the next link.
 * @param {Session} session
 */
export async function acceptByProxy({ state, keys }) {
  const seat = keys.byLink?.proxy;
  if (seat && state.offer) await ask(`${state.id}/answers`, { seat, accept: true }).catch(report);
}

/**
 * Only a move that has had no answer can be taken back.
 * @param {Session} session
 */
function takeBackButton(session) {
  const { state } = session;
  const [me] = session.mine;
  async function takeBack() {
    const question = t("link.undo-sent", { name: otherName(session) });
    if (isSent(session) && !(await confirmed(question, t("action.takeback")))) return;
    if (await session.act(me, "offers", { offer: "takeback" })) await acceptByProxy(session);
  }
  return button(t("action.takeback"), takeBack, {
    icon: "takeback",
    disabled:
      !session.canTakeBack(me) || !isUnanswered(state, me, seatsOf(state.id).byLink?.opened),
  });
}

/**
 * An offer goes with the move, as in correspondence chess, and can be withdrawn until it has gone.
 * @param {Session} session
 */
function drawButton(session) {
  const [me] = session.mine;
  const { offer } = session.state;
  if (offer?.kind !== "draw" || offer.by !== me)
    return button(t("action.draw"), () => session.act(me, "offers", { offer: "draw" }), {
      icon: "draw",
    });
  const disabled = isSent(session);
  return button(t("action.withdraw"), () => session.answer(me, false), { icon: "draw", disabled });
}

/** @param {Session} session */
export const linkButtons = (session) => [
  takeBackButton(session),
  !session.isOver &&
    button(t("link.label"), () => sendLink(session), { icon: "link", disabled: session.myTurn }),
  !session.isOver && drawButton(session),
];

/**
 * @param {Session} session
 * @param {Message} usual what another game would say, but for this player's offer of a draw
 * @returns {Message}
 */
export function linkMessage(session, usual) {
  const { state, myTurn, isOver } = session;
  const name = otherName(session);
  const offer = state.offer && t("link.with-draw");
  if (myTurn) return { ...usual, detail: usual.detail ?? offer ?? undefined };
  if (isSent(session)) {
    if (isOver) return usual;
    return {
      headline: t("link.waiting", { name }),
      detail: t("link.waiting-note"),
      buttons: [link(t("link.open"), "#/link", { "aria-label": t("link.title") })],
    };
  }
  const buttons = [button(t("link.send"), () => sendLink(session), { class: "primary" })];
  if (isOver) return { ...usual, buttons };
  const isNew = state.plies === 0 && !state.pending;
  return {
    tone: "asking",
    headline: t(isNew ? "link.invite" : "link.send-move", { name }),
    detail: offer ?? (state.pending && t("link.to-choose", { name })),
    buttons,
  };
}
