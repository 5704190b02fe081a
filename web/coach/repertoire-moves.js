// This browser's repertoire of antichess openings, for each colour. It is kept by position, so
// lines that transpose share their moves and their place in the drill.

import { moveNumber, turnOf } from "../common/chess.js";
import { recall, remember } from "../common/preferences.js";
import { positionKey, ROOT } from "./shared.js";

const DAY_MS = 24 * 60 * 60000;
/** After a slip, and after each right answer in a row. */
const INTERVALS_MS = [10 * 60000, ...[1, 3, 7, 21, 60].map((days) => days * DAY_MS)];

/**
 * @typedef {object} Branch
 * @property {string} uci
 * @property {string} san
 * @property {string} to the key of the position that it leads to
 * @property {Value} [value] of the player's own move, once it has been looked at
 * @property {boolean} [isForced]
 */
/** @typedef {{moves: Record<string, Branch[]>, cards: Record<string, {due: number, streak: number}>}} Side */
/** @typedef {{key: string, line: Branch[], branches: Branch[], isOwn: boolean}} Station a position, and the first way to it */
/** @typedef {Ply & {from: string}} Step */

/** @returns {Record<Color, Side>} */
export const loadRepertoire = () =>
  recall("repertoire", { white: { moves: {}, cards: {} }, black: { moves: {}, cards: {} } });

/**
 * @param {Color} color
 * @param {(side: Side) => void} change
 */
export function updateSide(color, change) {
  const all = loadRepertoire();
  change(all[color]);
  remember("repertoire", all);
}

/**
 * @param {Color} color
 * @param {string} fen
 */
export const branchesAt = (color, fen) => loadRepertoire()[color].moves[positionKey(fen)] ?? [];

/**
 * @param {Color} color
 * @param {Step[]} steps
 */
export const addMoves = (color, steps) =>
  updateSide(color, ({ moves, cards }) => {
    for (const { from, uci, san, fen } of steps) {
      const branches = (moves[positionKey(from)] ??= []);
      if (branches.some((branch) => branch.uci === uci)) continue;
      branches.push({ uci, san, to: positionKey(fen) });
      delete cards[positionKey(from)];
    }
  });

/**
 * @param {Color} color
 * @param {Ply[]} line from the usual start
 */
export const addLine = (color, line) =>
  addMoves(
    color,
    line.map((ply, index) => ({ ...ply, from: line[index - 1]?.fen ?? ROOT })),
  );

/**
 * What followed it stays stored, and comes back with it.
 * @param {Color} color
 * @param {string} fen
 * @param {string} uci
 */
export const removeMove = (color, fen, uci) =>
  updateSide(color, ({ moves }) => {
    const key = positionKey(fen);
    if (moves[key]) moves[key] = moves[key].filter((branch) => branch.uci !== uci);
  });

/**
 * @param {Color} color
 * @param {string} fen
 * @param {(Partial<Branch> & {uci: string})[]} findings about some of its moves
 */
export const noteFindings = (color, fen, findings) =>
  updateSide(color, ({ moves }) => {
    for (const branch of moves[positionKey(fen)] ?? []) {
      const { value, isForced } = findings.find(({ uci }) => uci === branch.uci) ?? {};
      if (!branch.value || branch.value === "unknown") branch.value = value ?? branch.value;
      branch.isForced ??= isForced;
    }
  });

/**
 * Every position that the repertoire reaches, line by line.
 * @param {Color} color
 */
export function stationsOf(color) {
  const { moves } = loadRepertoire()[color];
  /** @type {Map<string, Station>} */
  const stations = new Map();
  /** @type {(key: string, line: Branch[]) => void} */
  const visit = (key, line) => {
    if (stations.has(key)) return;
    const branches = moves[key] ?? [];
    stations.set(key, { key, line, branches, isOwn: turnOf(key) === color });
    for (const branch of branches) visit(branch.to, [...line, branch]);
  };
  visit(ROOT, []);
  return stations;
}

/**
 * The positions in which the player has a choice to remember, with when each is next due.
 * @param {Color} color
 */
export function cardsOf(color) {
  const { cards } = loadRepertoire()[color];
  return [...stationsOf(color).values()]
    .filter(({ isOwn, branches }) => isOwn && branches.length > 0 && !branches[0].isForced)
    .map((station) => ({ ...station, due: cards[station.key]?.due ?? 0 }));
}

/**
 * A right answer before it is due lengthens no interval.
 * @param {Color} color
 * @param {string} key
 * @param {boolean} wasRight
 */
export const noteAnswer = (color, key, wasRight) =>
  updateSide(color, ({ cards }) => {
    if (wasRight && cards[key]?.due > Date.now()) return;
    const streak = wasRight ? Math.min((cards[key]?.streak ?? 0) + 1, INTERVALS_MS.length - 1) : 0;
    cards[key] = { due: Date.now() + INTERVALS_MS[streak], streak };
  });

/** @param {number} ply from the usual start */
const numberAt = (ply) => moveNumber(`- ${ply % 2 ? "b" : "w"} - - 0 ${(ply >> 1) + 1}`);

/**
 * As "1. e3 b5 2. Bxb5", in English.
 * @param {{san: string}[]} line from the usual start
 */
export const lineText = (line) =>
  line.map(({ san }, ply) => (ply % 2 ? san : `${numberAt(ply)} ${san}`)).join(" ");

/**
 * One game with variations. A line that transposes stops where it meets the first.
 * @param {Color} color
 */
export function repertoirePgn(color) {
  const stations = stationsOf(color);
  /** @type {(branch: Branch, ply: number) => string} */
  const named = ({ san }, ply) => `${numberAt(ply).replace("…", "...")} ${san}`;
  /** @type {(branch: Branch) => string[]} */
  const after = (branch) => {
    const next = /** @type {Station} */ (stations.get(branch.to));
    return next.line.at(-1) === branch ? wordsFrom(next) : [];
  };
  /** @type {(station: Station) => string[]} */
  const wordsFrom = ({ branches: [main, ...others], line: { length: ply } }) =>
    main
      ? [
          named(main, ply),
          ...others.map((other) => `\n(${[named(other, ply), ...after(other)].join(" ")})`),
          ...after(main),
        ]
      : [];
  const moves = wordsFrom(/** @type {Station} */ (stations.get(ROOT))).join(" ");
  return `[Event "Repertoire"]\n[Variant "Antichess"]\n[Repertoire "${color}"]\n\n${moves} *\n`;
}
