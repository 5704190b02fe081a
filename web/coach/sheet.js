// Puzzles on paper. Its address names the ones that were drawn, so that it can be printed again.

import { diagram } from "../board/pictures.js";
import { FILES, moveNumber, turnOf } from "../common/chess.js";
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { placeKeeper, visit } from "../common/place.js";
import { localSan, t } from "../common/text.js";
import { ask } from "./ask.js";
import { keyOf } from "./deck.js";
import { builtIn, chosenBy, filterOf } from "./puzzles.js";
import { addressOf } from "./shared.js";

const ON_A_SHEET = 12;

/** @param {Puzzle[]} pool which is used up */
const draw = (pool) =>
  Array.from(
    { length: Math.min(ON_A_SHEET, pool.length) },
    () => pool.splice(Math.floor(Math.random() * pool.length), 1)[0],
  ).sort((a, b) => (a.grade ?? 0) - (b.grade ?? 0));

/**
 * The main line, and each other move that wins.
 * @param {Puzzle} puzzle
 */
async function solutionOf({ variant, stalemate, fen, san = "", line = [], solutions = [] }) {
  const others = solutions.filter((uci) => uci !== line[0]);
  if (others.length === 0) return h("li", {}, localSan(san));
  /** @type {Position} */
  const { moves } = await ask("position", { variant, stalemate, fen });
  const named = moves
    .filter(({ uci }) => others.includes(uci))
    .map((move) => `${moveNumber(fen)} ${localSan(move.san)}`);
  return h(
    "li",
    {},
    h("div", {}, localSan(san)),
    h("strong", {}, t("sheet.also", { moves: named.join(", ") })),
  );
}

/** @type {(kind: string, names: string) => HTMLElement} */
const edge = (kind, names) =>
  h(
    "div",
    { class: kind, "aria-hidden": "true" },
    ...[...names].map((name) => h("span", {}, name)),
  );

/**
 * For a figure of a worksheet.
 * @param {string} fen
 */
export const labelledDiagram = (fen) => [
  edge("ranks", "87654321"),
  diagram(fen, { label: fen }),
  edge("files", FILES),
];

/**
 * @param {Puzzle} puzzle
 * @param {number} index
 */
function figureOf({ fen, aim }, index) {
  const [, , castling, enPassant] = fen.split(" ");
  const rights = [...castling.replace(/[^KQkq]/g, "")].map(
    (right) => `${t(right < "a" ? "white" : "black")} ${/k/i.test(right) ? "O-O" : "O-O-O"}`,
  );
  return h(
    "figure",
    {},
    ...labelledDiagram(fen),
    h(
      "figcaption",
      {},
      `${index + 1}. ${t(`exercise.${aim === "hold" ? aim : "win"}-${turnOf(fen)}`)}`,
      // What a diagram cannot show.
      enPassant !== "-" && h("small", {}, t("sheet.en-passant", { square: enPassant })),
      rights.length > 0 && h("small", {}, `${t("editor.castling")}: ${rights.join(", ")}`),
    ),
  );
}

/**
 * The puzzles under each set of rules.
 * @param {Puzzle[]} puzzles
 */
function groupsOf(puzzles) {
  /** @param {Puzzle} puzzle */
  const rulesOf = ({ variant, stalemate }) => `${variant} ${stalemate}`;
  return [...new Set(puzzles.map(rulesOf))].map((rules) =>
    puzzles.filter((puzzle) => rulesOf(puzzle) === rules),
  );
}

/**
 * @param {Puzzle[]} group under one set of rules
 * @param {Puzzle[]} puzzles all, as they are numbered
 */
function sectionOf(group, puzzles) {
  const [{ variant, stalemate }] = group;
  const rules = [`rules.${variant}`, "rules.captures", `rules.stalemate.${stalemate}`];
  return h(
    "section",
    {},
    h(
      "p",
      {},
      h("strong", {}, `${t(`variant.${variant}`)}. `),
      rules.map((key) => t(key)).join(" "),
    ),
    h(
      "div",
      { class: "figures" },
      ...group.map((puzzle) => figureOf(puzzle, puzzles.indexOf(puzzle))),
    ),
  );
}

/** @type {CoachPage} */
export async function sheetPage(asked, signal) {
  const keep = placeKeeper(signal);
  const filter = filterOf(asked);
  const pool = chosenBy(await builtIn(), filter);
  const named = (asked.drawn?.split(",") ?? []).flatMap(
    (key) => pool.find((puzzle) => keyOf(puzzle) === key) ?? [],
  );
  const groups = groupsOf(named.length > 0 ? named : draw(pool));
  const puzzles = groups.flat();
  const solutions = await Promise.all(puzzles.map(solutionOf));
  keep(addressOf("sheet", { ...filter, drawn: puzzles.map(keyOf).join(",") }));
  return h(
    "div",
    { class: "page worksheet" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, t("coach.puzzles")),
      h(
        "div",
        { class: "row" },
        button(t("sheet.another"), () => visit(addressOf("sheet", filter))),
        button(t("sheet.print"), () => print(), { icon: "print", class: "primary" }),
      ),
    ),
    ...groups.map((group) => sectionOf(group, puzzles)),
    puzzles.length === 0
      ? h("p", {}, t("puzzles.none-left"))
      : h(
          "section",
          { class: "stack solutions" },
          h("h2", {}, t("sheet.solutions")),
          h("ol", {}, ...solutions),
        ),
  );
}
