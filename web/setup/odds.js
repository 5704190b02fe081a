// Choosing odds, for a new game and for a rematch.

import { piecePicture } from "../board/pictures.js";
import { placement, START } from "../common/chess.js";
import { choices } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/text.js";

/** @param {string} fen */
const whiteMen = (fen) => [...placement(fen)].filter(([, piece]) => piece[0] === "w");

/**
 * What the giver leaves off the board, as in chess; or else what the receiver starts with, as in
 * antichess, where a large army is drawn by one man of each kind.
 * @param {Rung} rung
 */
function menOf({ white, black }) {
  const left = placement(white);
  const given = whiteMen(START).filter(([square]) => !left.has(square));
  const kept = whiteMen(black).map(([, piece]) => piece);
  if (kept.length === 16) return given.map(([, piece]) => piece);
  return kept.length > 4 ? [...new Set(kept)] : kept;
}

/**
 * @param {Rung[]} ladder
 * @param {string} odds
 */
export function oddsPicture(ladder, odds) {
  const given = menOf(ladder.find((rung) => rung.odds === odds) ?? ladder[0]).sort(
    (a, b) => "kqrbnp".indexOf(a[1]) - "kqrbnp".indexOf(b[1]),
  );
  const sign = { auto: "?", none: "=", "pawn-and-two": "+2" }[odds];
  return h(
    "span",
    { class: `given of-${given.length}`, "aria-hidden": "true" },
    ...given.map(piecePicture),
    sign,
  );
}

/**
 * @param {Rung[]} ladder
 * @param {{odds: string, giver: number}} chosen
 * @param {string[]} names of the two players, as `giver` counts them
 * @param {(changes: {odds?: string, giver?: number}) => void} onchange
 * @param {string[]} [others] choices that come before the rungs
 */
export const oddsChoice = (ladder, chosen, names, onchange, others = []) => [
  choices({
    legend: t("setup.odds"),
    kind: "rungs",
    value: chosen.odds,
    options: [...others, ...ladder.map(({ odds }) => odds)].map((odds) => [
      odds,
      oddsPicture(ladder, odds),
      t(`odds.${odds}`),
    ]),
    onchange: (odds) => onchange({ odds }),
  }),
  !["none", ...others].includes(chosen.odds) &&
    choices({
      legend: t("setup.giver"),
      kind: "chips",
      value: String(chosen.giver),
      options: names.map((name, player) => [String(player), name]),
      onchange: (player) => onchange({ giver: Number(player) }),
    }),
];

/**
 * @param {Pair} pair
 * @param {string[]} names
 */
export function scoreText({ wins, draws }, [a, b]) {
  const [x, y] = wins.map(
    (count) => `${count + (draws >> 1) || (draws % 2 ? "" : 0)}${draws % 2 ? "½" : ""}`,
  );
  return `${a} ${x} – ${y} ${b}`;
}

/**
 * @param {NonNullable<Pair["next"]>} next
 * @param {string[]} names
 */
export const suggestionText = ({ odds, giver }, names) =>
  giver === null ? t("pair.even") : t("pair.next", { name: names[giver], odds: t(`gift.${odds}`) });
