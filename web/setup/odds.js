// Choosing odds, for a new game and for a rematch.

import { piecePicture } from "../board/pictures.js";
import { placement, START } from "../common/chess.js";
import { choices } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/text.js";

/**
 * The men that a rung takes off the board.
 * @param {Rung[]} ladder
 * @param {string} odds
 * @param {Color} [giver]
 */
export function oddsPicture(ladder, odds, giver = "white") {
  const left = placement(ladder.find((rung) => rung.odds === odds)?.[giver] ?? START);
  const given = [...placement(START)]
    .filter(([square, piece]) => piece[0] === giver[0] && !left.has(square))
    .map(([, piece]) => piece)
    .sort((a, b) => "qrbnp".indexOf(a[1]) - "qrbnp".indexOf(b[1]));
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
