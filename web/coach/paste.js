// Games and positions that are pasted in.

import { problemText } from "../common/api.js";
import { button, field, menu } from "../common/controls.js";
import { looksLikeFen, wholeFen } from "../common/fen.js";
import { fill, h } from "../common/dom.js";
import { gameTitle, t } from "../common/text.js";
import { ask } from "./ask.js";
import { finding, nameIn, variantOptions } from "./shared.js";

/** @typedef {{text?: string, variant?: string}} Paste with no variant, the server works it out */
/** @typedef {(pgn: string) => unknown} OnGame gets one game, as PGN that names all but chess */

/**
 * Each position becomes a game, with any moves that follow it.
 * @param {string} text
 */
function asPgn(text) {
  if (!looksLikeFen(text)) return text;
  const lines = text.split("\n").filter((line) => line.trim());
  /** @type {(line: string, index: number) => string} */
  const tagged = (line, index) =>
    `[FEN "${wholeFen(line)}"]${looksLikeFen(lines[index + 1] ?? line) ? " *" : ""}`;
  return lines.map((line, index) => (looksLikeFen(line) ? tagged(line, index) : line)).join("\n");
}

/** @param {string} message */
const refusal = (message) => h("p", { class: "verdict wrong" }, message);

/**
 * @param {PastedGame} game
 * @param {string} number
 * @param {OnGame} onGame
 * @returns {Child[]}
 */
function rowsOf(game, number, onGame) {
  if (!("error" in game)) {
    const length = t("games.moves", { n: Math.ceil(game.plies / 2) });
    const about = [gameTitle(game), length, game.result].filter((part) => part !== "*");
    const pairing = `${number}${nameIn(game, "white")} – ${nameIn(game, "black")}`;
    return [
      finding(pairing, () => onGame(game.pgn), h("small", {}, about.join(" · "))),
      game.warning && refusal(game.warning),
    ];
  }
  const chess = game.as_chess;
  if (!chess) return [refusal(number + game.error)];
  return [
    refusal(number + t("paste.as-antichess", { error: game.error })),
    "error" in chess
      ? refusal(t("paste.as-chess", { error: chess.error }))
      : button(t("paste.is-chess"), () => onGame(chess.pgn)),
  ];
}

/**
 * A form that takes games as PGN or bare moves, or positions as FEN. Of several, one is chosen.
 * @param {string} action the button's label
 * @param {OnGame} onGame
 * @param {Paste} [earlier] to begin from
 * @param {(paste: Paste) => void} [onRead]
 */
export function pasteForm(action, onGame, { text = "", variant = "" } = {}, onRead) {
  const box = h("textarea", { rows: 7, spellcheck: "false", placeholder: "1. e3 b5 …" }, text);
  const outcome = h("div", { class: "stack pasted", role: "status" });
  /** @param {() => unknown} job */
  async function attempt(job) {
    try {
      await job();
    } catch (error) {
      fill(outcome, refusal(problemText(error)));
    }
  }
  /** @type {OnGame} */
  const choose = (pgn) => attempt(() => onGame(pgn));
  async function list() {
    const pasted = box.value.trim();
    fill(outcome, t("exercise.wait"));
    /** @type {{records: PastedGame[]}} */
    const { records } = await ask("records", {
      pgn: asPgn(pasted),
      variant: variant || undefined,
    });
    const isOne = records.length === 1;
    onRead?.({ text: pasted, variant });
    fill(
      outcome,
      !isOne && h("h2", {}, t("paste.choose", { n: records.length })),
      ...records.flatMap((game, index) => rowsOf(game, isOne ? "" : `${index + 1}. `, choose)),
    );
    return records;
  }
  async function read() {
    const [first, second] = await list();
    if (!form.isConnected) return;
    if (second || "error" in first || first.warning)
      outcome.firstElementChild?.scrollIntoView({ block: "center" });
    else await onGame(first.pgn);
  }
  const form = h(
    "div",
    { class: "stack" },
    field(t("paste.label"), box),
    menu(
      t("setup.game"),
      variant,
      [["", t("settings.auto")], ...variantOptions()],
      (chosen) => (variant = chosen),
    ),
    h("p", { class: "note" }, t("paste.note")),
    h(
      "div",
      { class: "row end" },
      button(action, () => attempt(read), { class: "primary" }),
    ),
    outcome,
  );
  if (text) attempt(list);
  return form;
}

/**
 * @param {string} pgn as Largesse writes it, where chess goes unsaid
 * @returns {Promise<GameRecord>}
 */
export const readRecord = (pgn) => ask("record", { pgn, variant: "chess" });
