// Reading and writing FEN and UCI. There are no rules here: legal moves come from the server.

export const FILES = "abcdefgh";
export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
export const VARIANTS = ["antichess", "chess", "takeme", "giveaway", "suicide", "codrus"];
export const STALEMATES = ["win", "fewer", "joint", "draw"];

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** From a8 to h1, as FEN has them. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @param {Color} color */
export const opponent = (color) => (color === "white" ? "black" : "white");

/** @param {string} fen */
export const turnOf = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/** @param {string} uci */
export const squaresOf = (uci) => (uci === "0000" ? [] : [uci.slice(0, 2), uci.slice(2, 4)]);

/**
 * @param {string} fen
 * @returns {Map<string, string>} the piece, such as "wn", on each occupied square
 */
export function placement(fen) {
  const letters = fen
    .split(" ")[0]
    .replaceAll("/", "")
    .replace(/\d/g, (count) => ".".repeat(Number(count)));
  const men = new Map();
  SQUARES.forEach((square, index) => {
    const letter = letters[index] ?? ".";
    if (/[kqrbnp]/i.test(letter))
      men.set(square, (letter < "a" ? "w" : "b") + letter.toLowerCase());
  });
  return men;
}

/**
 * The first field of a FEN.
 * @param {Map<string, string>} men
 * @param {string[]} [order] of the squares
 */
export function placementText(men, order = SQUARES) {
  const letters = order.map((square) => {
    const piece = men.get(square) ?? " .";
    return piece[0] === "w" ? piece[1].toUpperCase() : piece[1];
  });
  const ranks = letters.join("").replace(/.{8}(?!$)/g, "$&/");
  return ranks.replace(/\.+/g, (gap) => String(gap.length));
}

/**
 * How many plies the game has lasted, by the FEN's count.
 * @param {string} fen
 */
export const plyOf = (fen) =>
  2 * (Number(fen.split(" ")[5] ?? 1) - 1) + Number(turnOf(fen) === "black");

/**
 * The number that stands before the move made from this position: "7." or "7…".
 * @param {string} fen
 */
export const moveNumber = (fen) =>
  `${fen.split(" ")[5] ?? 1}${turnOf(fen) === "white" ? "." : "…"}`;
