// Pieces and small boards that only show.

import { FILES, placement } from "../common/chess.js";
import { svg } from "../common/dom.js";

export const SPRITE = "/node_modules/cm-chessboard/assets/pieces/standard.svg";
const TILE = 40;

/** @param {string} piece such as "wn" */
export const piecePicture = (piece) =>
  svg(
    "svg",
    { class: "man", viewBox: `0 0 ${TILE} ${TILE}`, "aria-hidden": "true" },
    svg("use", { href: `${SPRITE}#${piece}` }),
  );

/**
 * A square's column and row, from the top left.
 * @param {string} square
 * @param {boolean} flipped
 */
export function cornerOf(square, flipped) {
  const [x, y] = [FILES.indexOf(square[0]), 8 - Number(square[1])];
  return flipped ? [7 - x, 7 - y] : [x, y];
}

const darkSquares = Array.from({ length: 32 }, (_, index) => {
  const y = index >> 2;
  const x = (index % 4) * 2 + ((y + 1) % 2);
  return `M${x * TILE} ${y * TILE}h${TILE}v${TILE}h-${TILE}z`;
}).join("");

/**
 * @param {string} fen
 * @param {{flipped?: boolean, label?: string}} [options] with no label it is decoration
 */
export function diagram(fen, { flipped = false, label } = {}) {
  const men = [...placement(fen)].map(([square, piece]) => {
    const [x, y] = cornerOf(square, flipped);
    return svg("use", { href: `${SPRITE}#${piece}`, x: x * TILE, y: y * TILE });
  });
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg(
    "svg",
    { class: "diagram", viewBox: `0 0 ${8 * TILE} ${8 * TILE}`, ...meaning },
    svg("path", { d: darkSquares }),
    ...men,
  );
}
