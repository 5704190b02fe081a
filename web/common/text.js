import { en } from "../text/en.js";
import { it } from "../text/it.js";
import { no } from "../text/no.js";
import { placement, squaresOf } from "./chess.js";
import { onSite } from "./hosting.js";
import { language } from "./preferences.js";

/** @type {Record<string, Record<string, string>>} */
const texts = { en, it, no };

/** @param {string} key */
export const hasText = (key) => key in texts.en;

/**
 * The text in the player's language, with each {name} filled in. A count `n` of 1 picks `key.one`,
 * and the static site prefers `site.key`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const table = texts[language()];
  const text =
    (values.n === 1 && table[`${key}.one`]) || (onSite && table[`site.${key}`]) || table[key];
  if (text === undefined) throw new Error(`no text for ${key}`);
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? value.toLocaleString(document.documentElement.lang) : value;
  });
}

/** @param {string} san in English */
export const localSan = (san) =>
  san.replace(/[KQRBN]/g, (letter) => t("letters")["KQRBN".indexOf(letter)]);

/** @param {string} piece such as "wn" */
export const pieceName = (piece) => t(`piece.${piece}`);

/**
 * A move in words, for a screen reader.
 * @param {string} fen before the move
 * @param {NamedMove} move
 */
export function spokenMove(fen, { uci, san }) {
  const [from, to] = squaresOf(uci);
  const piece = placement(fen).get(from);
  if (!piece) return t("spoken.pass");
  const kind = san.startsWith("O-O") ? "castles" : san.includes("x") ? "takes" : "moves";
  const parts = [t(`spoken.${kind}`, { piece: pieceName(piece), from, to })];
  if (uci[4]) parts.push(t("spoken.promotes", { piece: pieceName(piece[0] + uci[4]) }));
  if (san.endsWith("+")) parts.push(t("spoken.check"));
  return parts.join(", ");
}

/**
 * @param {GameSummary} game
 * @param {Color} color
 */
export function playerName(game, color) {
  const { level, name } = game[color];
  return level ? t("computer.named", { level }) : name || t(color);
}

/** @param {Partial<Start>} start */
export function gameTitle({ variant, odds }) {
  const isChess = variant === "chess";
  if (!odds || odds === "none") return t(isChess ? "title.chess" : `variant.${variant}`);
  return t(isChess ? "title.odds" : "title.antichess-odds", { odds: t(`odds.${odds}`) });
}

/** @param {string} result */
export const winnerOf = (result) =>
  result === "1-0" ? "white" : result === "0-1" ? "black" : null;

/** @param {GameSummary} game */
export function resultText(game) {
  const winner = winnerOf(game.result);
  if (winner) return t("result.win", { name: playerName(game, winner) });
  return t(game.result === "*" ? "result.unfinished" : "result.draw");
}
