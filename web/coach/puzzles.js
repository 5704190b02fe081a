import { diagram } from "../board/pictures.js";
import { get } from "../common/api.js";
import { START, turnOf } from "../common/chess.js";
import { button, link, menu } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { hasText, localSan, t } from "../common/text.js";
import { keyOf, loadDeck, nextPuzzle, noteSlip, noteSolved } from "./deck.js";
import { Exercise } from "./exercise.js";
import { addressOf } from "./shared.js";
import { Viewer } from "./viewer.js";

const GRADES = ["1", "2", "3", "4", "5"];
const ON_A_SHEET = 12;

/** @typedef {{source: string, grade: string, theme: string}} Filter */

/** @param {Record<string, string>} asked */
const filterOf = ({ source = "", grade = "", theme = "" }) => ({ source, grade, theme });

/** @returns {Promise<Puzzle[]>} */
const builtIn = async () => (await get("puzzles")).puzzles;

/**
 * @param {Puzzle[]} shipped
 * @param {Filter} filter
 */
const chosenBy = (shipped, { source, grade, theme }) =>
  (source === "own" ? loadDeck().own : shipped).filter(
    (puzzle) =>
      (!grade || puzzle.grade === Number(grade)) && (!theme || puzzle.themes?.includes(theme)),
  );

/** @param {string} theme */
const themeName = (theme) => (hasText(`theme.${theme}`) ? t(`theme.${theme}`) : theme);

class Trainer {
  /** @type {Set<string>} */
  #passed = new Set();
  #viewer;
  #shipped;
  #filter;

  /**
   * @param {Viewer} viewer
   * @param {Puzzle[]} shipped
   * @param {Filter} filter
   */
  constructor(viewer, shipped, filter) {
    this.#viewer = viewer;
    this.#shipped = shipped;
    this.#filter = filter;
  }

  /** @param {Puzzle} [puzzle] */
  async pose(puzzle = nextPuzzle(chosenBy(this.#shipped, this.#filter), this.#passed)) {
    const viewer = this.#viewer;
    this.#showPanel(puzzle);
    if (!puzzle) {
      viewer.canMove = () => false;
      viewer.onShow = () =>
        viewer.status.show({
          headline: t("puzzles.none"),
          detail: t(this.#filter.source ? "puzzles.none-own" : "puzzles.none-left"),
        });
      viewer.setTools();
      return viewer.open({ fen: START });
    }
    let isCounted = false;
    /** @param {(puzzle: Puzzle) => void} note only the first outcome counts */
    const count = (note) => () => {
      if (!isCounted) note(puzzle);
      isCounted = true;
      this.#showPanel(puzzle);
    };
    const next = () => {
      this.#passed.add(keyOf(puzzle));
      this.pose().catch(report);
    };
    const exercise = new Exercise(viewer, {
      hero: turnOf(puzzle.fen),
      onSlip: count(noteSlip),
      onSolved: count(noteSolved),
      atEnd: () => [button(t("puzzles.next"), next, { class: "primary" })],
    });
    viewer.setTools(
      exercise.hintButton(),
      button(t("puzzles.skip"), next, { icon: "last" }),
      link(t("puzzles.sheet"), addressOf("sheet", this.#filter), { icon: "print" }),
    );
    return viewer.open({ variant: puzzle.variant, stalemate: puzzle.stalemate, fen: puzzle.fen });
  }

  /** @param {Puzzle | undefined} puzzle */
  #showPanel(puzzle) {
    const { solved, missed } = loadDeck();
    const themes = [...new Set(this.#shipped.flatMap((each) => each.themes ?? []))];
    /** @type {(name: keyof Filter, options: [string, string][]) => HTMLElement} */
    const narrow = (name, options) =>
      menu(t(`puzzles.${name}`), this.#filter[name], options, (value) => {
        this.#filter[name] = value;
        this.pose().catch(report);
      });
    const tags = [
      puzzle?.grade && t("puzzles.graded", { grade: puzzle.grade }),
      ...(puzzle?.themes ?? []).map(themeName),
    ];
    /** @type {[string, string]} */
    const all = ["", t("games.all")];
    refill(
      this.#viewer.panel,
      h(
        "div",
        { class: "row" },
        ...tags.map((tag) => (tag ? h("span", { class: "badge" }, tag) : null)),
      ),
      h(
        "p",
        { class: "note" },
        t("puzzles.progress", { solved: solved.length, missed: Object.keys(missed).length }),
      ),
      narrow("source", [
        ["", t("puzzles.built-in")],
        ["own", t("puzzles.own")],
      ]),
      h(
        "div",
        { class: "halves" },
        narrow("grade", [
          all,
          ...GRADES.map((grade) => /** @type {[string, string]} */ ([grade, grade])),
        ]),
        narrow("theme", [
          all,
          ...themes.map((theme) => /** @type {[string, string]} */ ([theme, themeName(theme)])),
        ]),
      ),
    );
  }
}

/** @type {CoachPage} */
export async function puzzlesPage(asked, signal) {
  const { variant = "antichess", stalemate, fen } = asked;
  const viewer = new Viewer(t("coach.puzzles"), signal);
  await new Trainer(viewer, await builtIn(), filterOf(asked)).pose(
    fen ? { variant, stalemate, fen } : undefined,
  );
  return viewer.element;
}

/** @type {CoachPage} */
export async function sheetPage(asked) {
  const pool = chosenBy(await builtIn(), filterOf(asked));
  const drawn = Array.from(
    { length: Math.min(ON_A_SHEET, pool.length) },
    () => pool.splice(Math.floor(Math.random() * pool.length), 1)[0],
  );
  const puzzles = drawn.sort((a, b) => (a.grade ?? 0) - (b.grade ?? 0));
  const figures = puzzles.map(({ fen }, index) => {
    const task = `${index + 1}. ${t(`exercise.win-${turnOf(fen)}`)}`;
    return h("figure", {}, diagram(fen, { label: fen }), h("figcaption", {}, task));
  });
  return h(
    "div",
    { class: "page worksheet" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, t("sheet.title")),
      button(t("sheet.print"), () => print(), { icon: "print", class: "primary" }),
    ),
    h("p", {}, t("sheet.rules")),
    h("div", { class: "figures" }, ...figures),
    h(
      "section",
      { class: "stack solutions" },
      h("h2", {}, t("sheet.solutions")),
      h("ol", {}, ...puzzles.map(({ san = "" }) => h("li", {}, localSan(san)))),
    ),
  );
}
