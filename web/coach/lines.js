// A main line and its variations, and how an address spells them.

/** @param {NamedMove[]} line */
export const ucisOf = (line) => line.map(({ uci }) => uci);

/**
 * How many of `moves` follow the line.
 * @param {Ply[]} line
 * @param {string[]} moves
 */
export function forkOf(line, moves) {
  const fork = moves.findIndex((uci, ply) => line[ply]?.uci !== uci);
  return fork < 0 ? moves.length : fork;
}

/**
 * @param {Ply[]} line
 * @param {string[]} moves
 */
export const beginsWith = (line, moves) => forkOf(line, moves) === moves.length;

/** @param {string} [text] moves with spaces between them */
export const movesIn = (text = "") => text.split(" ").filter(Boolean);

/**
 * A variation is the ply at which it leaves the main line, and its own moves.
 * @param {Ply[][]} lines the main line first
 * @param {Ply[]} line the one shown
 * @param {number} ply
 */
export function placeOf(lines, line, ply) {
  const [main, ...others] = lines;
  const variations = others.map(ucisOf).map((moves) => {
    const fork = forkOf(main, moves);
    return [fork, ...moves.slice(fork)].join(" ");
  });
  return {
    moves: ucisOf(main).join(" "),
    variations: variations.join(","),
    line: line === main ? "" : String(lines.indexOf(line)),
    ply: line.length > 0 ? String(ply) : "",
  };
}

/**
 * The moves of each line of a place, the main line first.
 * @param {{moves?: string, variations?: string}} place
 */
export function linesIn({ moves = "", variations = "" }) {
  const others = variations.split(",").filter(Boolean).map(movesIn);
  return [
    moves,
    ...others.map(([fork, ...own]) => [...movesIn(moves).slice(0, Number(fork)), ...own].join(" ")),
  ];
}
