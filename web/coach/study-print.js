// A study as a magazine prints it: the diagram, and a solution with only what is of note.

import { problemText } from "../common/api.js";
import { COLORS, placement } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { language } from "../common/preferences.js";
import { localSan, t } from "../common/text.js";
import { addressOf } from "./shared.js";
import { labelledDiagram } from "./sheet.js";
import { variationsOf } from "./study-findings.js";
import {
  CHECKS_MS,
  runCheck,
  stipulationText,
  termsIn,
  twinsOf,
  verdictText,
} from "./study-terms.js";

const MOST_ITEMS = 12;
const VARIATION_PLIES = 6;

/** Problemists write the knight as S, in English too. @param {string} san */
const problemSan = (san) => (language() === "en" ? san.replaceAll("N", "S") : localSan(san));

/** @param {string} text a numbered line */
const movesOf = (text) => text.split(" ").filter((word) => !/^\d/.test(word));

/**
 * A solution counts its moves from 1, whoever starts.
 * @param {string[]} moves
 * @param {number} ply of the first
 * @param {(index: number) => string} [mark]
 */
const tight = (moves, ply, mark = () => "") =>
  moves
    .map((san, index) => {
      const at = ply + index;
      const number = at % 2 === 0 ? `${at / 2 + 1}.` : index === 0 ? `${(at + 1) / 2}…` : "";
      return number + problemSan(san) + mark(index);
    })
    .join(" ");

/**
 * @param {string} name of its heading
 * @param {string[]} items
 */
const paragraph = (name, items, most = MOST_ITEMS) =>
  items.length > 0 &&
  h(
    "p",
    {},
    h("em", {}, `${t(`study.${name}`)}: `),
    items.slice(0, most).join("; "),
    items.length > most ? "; …" : !items.at(-1)?.endsWith("!") && ".",
  );

/** @param {Study} study */
function mainLine({
  san,
  duals,
  possible_duals: possible,
  zugzwangs,
  flaw,
  sound,
  sound_but_for_time: isNearly,
}) {
  const shared = [...duals, ...possible].map(({ ply }) => ply);
  /** @type {(move: string, ply: number) => string} */
  const mark = (move, ply) => {
    // A capture or a pawn's step may well be the only legal move, which earns no mark.
    const isChosen = /[A-Z]/.test(move) && !move.includes("x");
    const isOnlyWay =
      ply % 2 === 0 && !shared.includes(ply) && (ply > 0 ? isChosen : sound || isNearly);
    return (
      (ply === flaw?.ply ? "?" : isOnlyWay ? "!" : "") +
      (zugzwangs.includes(ply + 1) ? " (zz)" : "")
    );
  };
  const moves = movesOf(san);
  return (
    moves.length > 0 &&
    h(
      "p",
      {},
      h(
        "strong",
        {},
        tight(moves, 0, (ply) => mark(moves[ply], ply)),
      ),
    )
  );
}

/**
 * @param {Study} study
 * @param {string} [name] of the twin
 */
function solution(study, name) {
  /** @param {StudyDefence[]} defences */
  const lines = (defences) =>
    defences
      .filter(({ answers, open }) => answers.length === 1 && open === 0)
      .map(({ text, ply }) =>
        tight(movesOf(text).slice(0, VARIATION_PLIES), ply, (index) => (index === 1 ? "!" : "")),
      );
  /** @param {StudyChoice[]} choices */
  const lists = (choices) =>
    choices.map(({ ply, others_san: names }) => names.map((san) => tight([san], ply)).join(", "));
  const tries = study.tries
    .filter(({ fails }) => fails)
    .map(({ text }) => tight(movesOf(text).slice(0, 2), 0, (index) => "?!"[index]));
  const cooks = study.key_lines
    .filter(({ uci }) => study.cooks.includes(uci))
    .map(({ san }) => tight([san], 0));
  return h(
    "section",
    { class: "stack" },
    name && h("h2", {}, name),
    paragraph("set-play", lines(study.set_play.defences)),
    mainLine(study),
    paragraph("variations", lines(variationsOf(study))),
    paragraph("tries", tries, Infinity),
    paragraph("cooks", cooks, Infinity),
    paragraph("duals", lists(study.duals)),
    paragraph("time-wasters", lists(study.time_wasters)),
    h(
      "p",
      {},
      `${verdictText(study)}.`,
      study.depends_on_fifty_moves && ` ${t("study.by-fifty-moves")}.`,
    ),
  );
}

/** @type {CoachPage} */
export async function studyPrintPage(asked, signal) {
  const terms = termsIn(asked);
  const twins = await twinsOf(terms);
  const men = [...placement(terms.fen).values()];
  const counts = COLORS.map((color) => men.filter((man) => man[0] === color[0]).length).join("+");
  const { variant = "antichess", stalemate } = terms;
  const printing = button(t("sheet.print"), () => print(), {
    icon: "print",
    class: "primary",
    disabled: true,
  });
  const solutions = h("div", { class: "stack" }, h("p", { role: "status" }, t("study.busy")));
  async function solve() {
    const phases = [{ name: twins.length > 0 ? "a)" : "", terms }, ...twins];
    const milliseconds = asked.check === "deep" ? CHECKS_MS.deep : CHECKS_MS.quick;
    /** @type {Child[]} */
    const solved = [];
    for (const phase of phases)
      solved.push(solution(await runCheck(phase.terms, milliseconds, signal), phase.name));
    fill(solutions, ...solved);
    printing.disabled = false;
  }
  solve().catch(
    (error) =>
      signal.aborted || fill(solutions, h("p", { class: "verdict wrong" }, problemText(error))),
  );
  return h(
    "div",
    { class: "page narrow worksheet magazine" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, terms.author || t("study.untitled")),
      link(t("study.back"), addressOf("study", terms), { icon: "edit" }),
      printing,
    ),
    terms.source && h("p", {}, h("em", {}, terms.source)),
    h(
      "figure",
      {},
      ...labelledDiagram(terms.fen),
      h(
        "figcaption",
        {},
        `${stipulationText(terms)} (${counts})`,
        h(
          "small",
          {},
          [
            t(`variant.${variant}`),
            stalemate && t(`stalemate.${stalemate}`),
            terms.fifty_moves && t("study.no-fifty-moves"),
          ]
            .filter(Boolean)
            .join(" · "),
        ),
        ...twins.map(({ name }) => h("small", {}, name)),
      ),
    ),
    solutions,
  );
}
