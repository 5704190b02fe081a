// Pieces and small boards that only show.

import { FILES, placement } from "../common/chess.js";
import { h, svg } from "../common/dom.js";

export const SPRITE = "/node_modules/cm-chessboard/assets/pieces/standard.svg";
const TILE = 40;
const SPRITE_TIMEOUT_MS = 10000;
const SPRITE_RETRY_MS = 2000;

/**
 * The page keeps its own copy of the pieces. Given the file's address, a browser asks for it again
 * at each move, and draws nothing if that fails. cm-chessboard looks for the copy by this id.
 */
const sprite = h("div", { id: "cm-chessboard-sprite", hidden: true });

// Not fetch(): the page's content policy lets no script parse markup.
function loadSprite() {
  const request = new XMLHttpRequest();
  request.open("GET", SPRITE);
  request.timeout = SPRITE_TIMEOUT_MS;
  request.onloadend = () => {
    if (request.responseXML) sprite.append(request.responseXML.documentElement);
    else setTimeout(loadSprite, SPRITE_RETRY_MS);
  };
  request.send();
}

document.body.append(sprite);
loadSprite();

/** @param {string} piece such as "wn" */
export const piecePicture = (piece) =>
  svg(
    "svg",
    { class: "man", viewBox: `0 0 ${TILE} ${TILE}`, "aria-hidden": "true" },
    svg("use", { href: `#${piece}` }),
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
    return svg("use", { href: `#${piece}`, x: x * TILE, y: y * TILE });
  });
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg(
    "svg",
    { class: "diagram", viewBox: `0 0 ${8 * TILE} ${8 * TILE}`, ...meaning },
    svg("path", { d: darkSquares }),
    ...men,
  );
}
