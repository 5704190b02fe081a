// FEN as people paste it, which may stop after the board or the turn.

const BOARD = /^[^\s/[{"]+(\/[^\s/]+){4,}(\s|$)/;
const USUAL_FIELDS = ["", "w", "-", "-"];

/**
 * Whether this is meant as a position, and not as a game.
 * @param {string} text
 */
export const looksLikeFen = (text) => BOARD.test(text.trim());

/**
 * Fills in what is missing: White to move, no castling and no en passant.
 * @param {string} text
 */
export function wholeFen(text) {
  const fields = text.trim().split(/\s+/);
  return [...fields, ...USUAL_FIELDS.slice(fields.length)].join(" ");
}
