import { get, post, tableInfo } from "../common/api.js";
import { COLORS, opponent } from "../common/chess.js";
import { button, checkbox, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { dialog, report, turnedIf } from "../common/notices.js";
import { gameTitle, playerName, t } from "../common/text.js";
import { linkCard, linkTo } from "../links/card.js";
import { acceptByProxy } from "../links/play.js";
import { difficultyText } from "../setup/difficulty.js";
import { oddsChoice, scoreText, suggestionText } from "../setup/odds.js";
import { keepSeat } from "./seats.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Start} start */
export function rulesText({ variant, stalemate, odds }) {
  const keys =
    variant === "chess"
      ? ["rules.chess", odds === "pawn-and-two" && "rules.pawn-and-two", "rules.ladder"]
      : [
          `rules.${variant}`,
          "rules.captures",
          `rules.stalemate.${stalemate}`,
          odds && "rules.head-start",
        ];
  return keys.map((key) => key && h("p", {}, t(key)));
}

/** @param {Start} start */
export const showRules = (start) => dialog(gameTitle(start), () => rulesText(start));

/**
 * @param {GameState} state
 * @param {string | null} lan
 */
const watchLink = ({ id }, lan) => linkTo(`#/game/${id}`, lan);

/**
 * @param {GameState} state
 * @param {string | null} lan
 * @param {Color} color
 * @param {Seats} seats
 */
const seatCard = (state, lan, color, seats) =>
  linkCard({
    title: t("share.seat", { name: playerName(state, color) }),
    note: t("share.seat-note"),
    link: `${watchLink(state, lan)}/${color}/${seats[color]}`,
    withCode: Boolean(lan),
  });

/** @param {Session} session */
export async function showLinks({ state, keys }) {
  const { lan } = await tableInfo();
  const guest = COLORS.find((color) => keys.offered[color]);
  const cards = await Promise.all([
    guest && seatCard(state, lan, guest, keys.offered),
    linkCard({
      title: t("share.watch"),
      note: t("share.watch-note"),
      link: watchLink(state, lan),
      withCode: Boolean(lan) && !guest,
    }),
  ]);
  await dialog(t("share.title"), (close) => [
    !lan && h("p", { class: "note" }, t("setup.needs-lan")),
    ...cards,
    h(
      "div",
      { class: "row end" },
      button(t("action.done"), close, { class: "primary", autofocus: true }),
    ),
  ]);
}

/**
 * A browser keeps seats by address, so a new port or phone has none. The host hands them out again.
 * @param {Session} session
 */
export async function recoverSeat({ state }) {
  const title = t("seat.recover");
  const { host, lan } = await tableInfo();
  if (!host) return dialog(title, () => [h("p", {}, t("seat.ask-host"))]);
  /** @type {{seats: Seats}} */
  const { seats } = await post(`games/${state.id}/seats`, { recover: true });
  /** @type {Color | undefined} */
  const color = await dialog(title, (close) => [
    h("p", {}, t("seat.whose")),
    h(
      "div",
      { class: "menu" },
      ...COLORS.map((each) => seats[each] && button(playerName(state, each), () => close(each))),
    ),
  ]);
  if (!color) return;
  const card = await seatCard(state, lan, color, seats);
  const sitsHere = await dialog(title, (close) => [
    card,
    h(
      "div",
      { class: "row end" },
      button(t("seat.here"), () => close(true)),
      button(t("action.done"), () => close(false), { class: "primary", autofocus: true }),
    ),
  ]);
  if (!sitsHere) return;
  keepSeat(state.id, color, seats[color] ?? "");
  location.reload();
}

/**
 * The choice of odds, with the pair's score and what it suggests.
 * @param {GameState} state
 * @param {Rung[]} ladder empty if the game is off it
 * @param {Pair | null} pair with White first
 * @param {{odds: string, giver: number}} chosen is kept up to date
 */
function rematchOdds(state, ladder, pair, chosen) {
  const names = COLORS.map((color) => playerName(state, color));
  const next = ladder.length > 0 && pair?.next;
  const odds = h("div", { class: "stack" });
  /** @param {Partial<typeof chosen>} changes */
  function change(changes) {
    Object.assign(chosen, changes);
    if (ladder.length > 0) refill(odds, ...oddsChoice(ladder, chosen, names, change));
  }
  const follow = () => next && change({ odds: next.odds, giver: next.giver ?? chosen.giver });
  change({});
  // Most play antichess even, so there the suggestion waits to be taken up.
  if (state.odds) follow();
  return [
    pair &&
      h(
        "div",
        { class: "pair" },
        h("p", {}, h("strong", {}, scoreText(pair, names)), next && suggestionText(next, names)),
        next && !state.odds && button(t("pair.use"), follow),
      ),
    odds,
  ];
}

/**
 * @param {GameState} state
 * @param {TableInfo} table
 * @param {Pair | null} pair
 * @param {(terms: object) => void} close
 */
function rematchForm(state, table, pair, close) {
  const { variant, stalemate, start, adapts } = state;
  const rungs = table.ladders[variant] ?? [];
  const isOnLadder = rungs.length > 1 && (state.odds || start === rungs[0].white);
  const ladder = isOnLadder && !adapts ? rungs : [];
  const chosen = { odds: state.odds ?? "none", giver: state.giver === "black" ? 1 : 0 };
  let swap = true;
  function offer() {
    const giver = swap ? opponent(COLORS[chosen.giver]) : COLORS[chosen.giver];
    close({ swap, ...(ladder.length > 0 && { variant, stalemate, odds: chosen.odds, giver }) });
  }
  return [
    ...(adapts?.next
      ? [h("p", { class: "pair" }, difficultyText(adapts.next))]
      : rematchOdds(state, ladder, pair, chosen)),
    checkbox(t("rematch.swap"), swap, (on) => (swap = on)),
    h(
      "div",
      { class: "row end" },
      adapts && link(t("adapt.choose"), "#/"),
      button(t("rematch.go"), offer, { class: "primary" }),
    ),
  ];
}

/**
 * @param {Session} session
 * @param {Color} color of the player who asks
 */
export async function askRematch(session, color) {
  const { state } = session;
  const kind = turnedIf(session.sitsOpposite(color));
  const [a, b] = [state.white.name, state.black.name];
  try {
    const [table, pair] = await Promise.all([
      tableInfo(),
      a && b && a !== b ? get("pair", { a, b, variant: state.variant }) : null,
    ]);
    /** @type {object | undefined} */
    const terms = await dialog(
      t("action.rematch"),
      (close) => rematchForm(state, table, pair, close),
      kind,
    );
    if (!terms) return;
    await session.propose("rematch", terms);
    await acceptByProxy(session);
  } catch (error) {
    report(error, kind);
  }
}
