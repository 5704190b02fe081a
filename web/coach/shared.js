// Words and small parts that the coach's pages share.

import { opponent, START, VARIANTS } from "../common/chess.js";
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { address } from "../common/place.js";
import { savePgn } from "../common/save.js";
import { localSan, t, winnerOf } from "../common/text.js";

/**
 * @param {string} page
 * @param {object} [asked]
 */
export const addressOf = (page, asked) => address(`coach/${page}`, asked);

/**
 * The part of an address that names a line of play.
 * @param {Query} asked
 * @returns {Query}
 */
export const queryOf = (asked) => ({ ...startOf(asked), moves: asked.moves });

/**
 * The part that names where the line starts.
 * @param {Query} asked
 */
export const startOf = ({ variant, stalemate, odds, giver, fen }) => ({
  variant,
  stalemate,
  odds,
  giver,
  fen,
});

/**
 * @param {Value} value
 * @param {Color} side for which it holds
 */
export function provedText(value, side) {
  if (value === "unknown") return t("value.open");
  if (value === "draw") return t("value.proved-draw");
  return t("value.proved-win", { name: t(value === "win" ? side : opponent(side)) });
}

/** @param {Position} position that has ended */
export function endText({ result }) {
  const winner = winnerOf(result);
  return winner ? t("result.win", { name: t(winner) }) : t("result.draw");
}

/**
 * A fact is a filled badge. An opinion never gets one.
 * @param {Value} value
 */
export const valueBadge = (value) =>
  value === "unknown"
    ? h("span", { class: "opinion" }, t("value.unknown"))
    : h(
        "span",
        { class: `badge ${{ win: "good", loss: "bad", draw: "" }[value]}` },
        t(`value.${value}`),
      );

/** @param {number} centipawns */
export function scoreText(centipawns) {
  if (Math.abs(centipawns) >= 20000) return centipawns > 0 ? "+∞" : "−∞";
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (centipawns / 100).toLocaleString(document.documentElement.lang, {
    signDisplay: "exceptZero",
    ...digits,
  });
}

/**
 * A row of a panel, which leads to what it names.
 * @param {string} name
 * @param {() => unknown} onclick
 * @param {Child[]} notes
 */
export const finding = (name, onclick, ...notes) =>
  h("button", { class: "finding", "data-key": name, onclick }, h("strong", {}, name), ...notes);

/**
 * Proved wins first and proved losses last.
 * @param {Value} value
 */
export const rankOf = (value) => ["win", "unknown", "draw", "loss"].indexOf(value);

/**
 * @param {string} name of the file
 * @param {string} text
 */
export const saveButton = (name, text) =>
  button(t("action.pgn"), () => savePgn(name, text), { icon: "download" });

/**
 * Lets the user choose a file.
 * @param {(file: File) => unknown} onChosen
 */
export function pickFile(onChosen) {
  const picker = h("input", { type: "file" });
  picker.addEventListener("change", () => picker.files?.[0] && onChosen(picker.files[0]));
  picker.click();
}

/**
 * What transpositions share: a FEN without its clocks.
 * @param {string} fen
 */
export const positionKey = (fen) => fen.split(" ", 4).join(" ");

/** The key of antichess's start. */
export const ROOT = positionKey(START.replace("KQkq", "-"));

/** @param {Pick<Start, "variant" | "stalemate" | "start">} start */
export const isUsualStart = ({ variant, stalemate, start }) =>
  variant === "antichess" && stalemate === "win" && positionKey(start) === ROOT;

/**
 * The first moves of a numbered line, in the player's letters.
 * @param {string} san
 * @param {number} words
 */
export const lineStart = (san, words) =>
  localSan(san)
    .split(" ")
    .slice(0, words)
    .join(" ")
    .replace(/ \d+\.$/, "");

/**
 * A heading with its rows, or nothing if there are none.
 * @param {string} title
 * @param {Child[]} rows
 * @returns {Child[]}
 */
export const section = (title, rows) => (rows.some(Boolean) ? [h("h2", {}, title), ...rows] : []);

/**
 * What the host says of the parts of a file that it could not read.
 * @param {{failed: number, errors: string[]}} outcome
 * @returns {Child[]}
 */
export const failuresOf = ({ failed, errors }) => [
  failed > 0 && h("p", { class: "verdict wrong" }, t("import.failed", { n: failed })),
  ...errors.map((error) => h("p", { class: "note", lang: "en" }, error)),
];

/**
 * @param {string} href
 * @param {import("../common/icons.js").IconName} picture
 * @param {string} key of its title, which `.about` follows
 */
export const door = (href, picture, key) =>
  h("a", { href }, icon(picture), h("strong", {}, t(key)), h("span", {}, t(`${key}.about`)));

/** @returns {[string, string][]} for a menu */
export const variantOptions = (variants = VARIANTS) =>
  variants.map((name) => [name, t(name === "chess" ? "title.chess" : `variant.${name}`)]);

/**
 * @param {Record<Color, string | null>} record
 * @param {Color} side
 */
export const nameIn = (record, side) => record[side]?.replace(/^\?$/, "") || t(side);
