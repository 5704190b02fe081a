// Pairing slips: who sits where, and which pieces to take off.

import { cornerOf, diagram, piecePicture } from "../board/pictures.js";
import { get } from "../common/api.js";
import { COLORS, FILES, placement, START } from "../common/chess.js";
import { h, svg } from "../common/dom.js";
import { pieceName, t } from "../common/text.js";
import { clubAddress, oddsText, paperHeading, scoreline, tournamentPath } from "./shared.js";

const TILE = 40;
/** With more than this to take off, it is quicker to say what stays. */
const MOST_LISTED = 8;

/**
 * @param {Meeting} meeting
 * @param {Rung[] | undefined} ladder
 */
const startOf = ({ odds, giver }, ladder) =>
  ladder?.find((rung) => rung.odds === odds)?.[giver ?? "white"] ?? START;

/**
 * How a start differs from the usual one. A pawn that is still on its file has only been moved.
 * @param {string} fen
 */
export function differences(fen) {
  const men = [...placement(fen)];
  const missing = [...placement(START)].filter(
    ([square]) => !men.some(([other]) => other === square),
  );
  /** @param {[string, string]} man */
  const movedTo = ([square, piece]) =>
    men.find(([other, same]) => piece[1] === "p" && same === piece && other[0] === square[0])?.[0];
  const removed = missing.filter((man) => !movedTo(man));
  return {
    removed,
    kept: men.filter(([, piece]) => piece[0] === removed[0]?.[1][0]),
    moved: missing.filter(movedTo).map((man) => `${man[0]}–${movedTo(man)}`),
  };
}

/** @param {[string, string][]} men each square, with its piece */
const menList = (men) =>
  h(
    "ul",
    { class: "men-list" },
    ...men.map(([square, piece]) =>
      h(
        "li",
        {},
        piecePicture(piece),
        h("span", { class: "unseen" }, `${pieceName(piece)} `),
        square,
      ),
    ),
  );

/**
 * @param {Meeting} meeting
 * @param {string} variant
 * @param {TableInfo} table
 */
export function setUpFigure(meeting, variant, table) {
  const fen = startOf(meeting, table.ladders[variant]);
  const { removed, kept, moved } = differences(fen);
  const name = meeting[removed[0]?.[1][0] === "b" ? "black" : "white"];
  const isLong = removed.length > MOST_LISTED;
  const picture = diagram(fen);
  const crosses = removed.map(([square]) => {
    const [x, y] = cornerOf(square, false).map((place) => place * TILE + 10);
    return `M${x} ${y}l20 20m0-20l-20 20`;
  });
  picture.append(svg("g", { class: "crosses" }, svg("path", { d: crosses.join("") })));
  return h(
    "div",
    { class: "set-up" },
    h(
      "div",
      {},
      picture,
      h(
        "div",
        { class: "file-names", "aria-hidden": "true" },
        ...[...FILES].map((file) => h("span", {}, file)),
      ),
    ),
    h(
      "div",
      {},
      h(
        "p",
        {},
        removed.length === 0
          ? t("club.slip.all")
          : t(isLong ? "club.slip.keeps" : "club.slip.takes-off", { name }),
      ),
      removed.length > 0 && menList(isLong ? kept : removed),
      moved.length > 0 && h("p", {}, t("club.slip.moved", { moves: moved.join(", ") })),
    ),
  );
}

/**
 * @param {Pairing} pairing
 * @param {TournamentTerms} event
 * @param {TableInfo} table
 */
export function slip(pairing, event, table) {
  const { board, round } = pairing;
  const about = [
    event.name,
    t(`variant.${event.variant}`),
    event.system !== "open" && t("club.round", { round }),
  ];
  return h(
    "article",
    { class: "slip" },
    h(
      "header",
      {},
      h("h2", {}, t("club.board", { board })),
      h("small", {}, about.filter(Boolean).join(" · ")),
    ),
    ...COLORS.map((color) =>
      h(
        "p",
        { class: "seat" },
        h("span", { class: `disc ${color}` }),
        h("strong", {}, h("bdi", {}, pairing[color])),
        h("small", {}, t(color)),
      ),
    ),
    pairing.giver && h("p", {}, oddsText(pairing)),
    setUpFigure(pairing, event.variant, table),
    h(
      "p",
      { class: "boxes", "aria-hidden": "true" },
      ...["1-0", "1/2-1/2", "0-1"].map((result) => h("span", {}, scoreline(result))),
    ),
  );
}

/** @type {ClubPage} For the games in play, or else for the latest round. */
export async function slipsPage({ id }, _, table) {
  /** @type {Tournament} */
  const event = await get(tournamentPath(id));
  const games = event.pairings.filter(({ game }) => game);
  const inPlay = games.filter(({ result }) => result === "*");
  const shown = inPlay.length > 0 ? inPlay : games.filter(({ round }) => round === event.round);
  const byes = event.pairings.filter(({ game, round }) => !game && round === event.round);
  return h(
    "div",
    { class: "page club paper slips-page" },
    paperHeading(t("club.slips"), clubAddress("tournament", { id })),
    shown.length === 0 && h("p", {}, t("club.not-begun")),
    h(
      "div",
      { class: "slips" },
      ...shown.sort((a, b) => a.board - b.board).map((pairing) => slip(pairing, event, table)),
    ),
    ...byes.map(({ white }) => h("p", { class: "bye" }, t("club.bye", { name: white }))),
  );
}
