import { START, turnOf } from "../common/chess.js";
import { button, link, menu } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { dialog, report } from "../common/notices.js";
import { visit } from "../common/place.js";
import { hasText, t } from "../common/text.js";
import { shareButton } from "../links/card.js";
import { lookUp, sendFile } from "./ask.js";
import {
  addOwnPuzzles,
  MOST_OWN,
  keyOf,
  loadDeck,
  nextPuzzle,
  noteSkip,
  noteSlip,
  noteSolved,
  waitMs,
} from "./deck.js";
import { Exercise } from "./exercise.js";
import { ownMistakes } from "./reviewed-games.js";
import { addressOf, failuresOf, pickFile, startOf } from "./shared.js";
import { Viewer } from "./viewer.js";

const GRADES = ["1", "2", "3", "4", "5"];
/** A sleeping phone stops timers, so a long wait is looked at again and again. */
const LONGEST_WAIT_MS = 30000;

/** @typedef {{source: string, grade: string, theme: string}} Filter */

/** @param {Record<string, string>} asked */
export const filterOf = ({ source = "", grade = "", theme = "" }) => ({ source, grade, theme });

/** @returns {Promise<Puzzle[]>} */
export const builtIn = async () => (await lookUp("puzzles")).puzzles;

/**
 * @param {Puzzle[]} shipped
 * @param {Filter} filter
 */
export const chosenBy = (shipped, { source, grade, theme }) =>
  (source === "own" ? loadDeck().own : source === "mistakes" ? ownMistakes() : shipped).filter(
    (puzzle) =>
      (!grade || puzzle.grade === Number(grade)) && (!theme || puzzle.themes?.includes(theme)),
  );

/** @param {string} theme */
const themeName = (theme) => (hasText(`theme.${theme}`) ? t(`theme.${theme}`) : theme);

/** @param {File} file of puzzles or exercises, which join the player's own */
async function openFile(file) {
  /** @type {{puzzles: Puzzle[], failed: number, errors: string[]}} */
  const read = await sendFile("puzzles/file", file);
  const count = read.puzzles.length;
  addOwnPuzzles(read.puzzles);
  if (read.failed > 0 || count === 0 || count > MOST_OWN)
    await dialog(t("puzzles.opened", { n: Math.min(count, MOST_OWN) }), () => [
      count > MOST_OWN && h("p", {}, t("puzzles.too-many", { most: MOST_OWN })),
      ...failuresOf(read),
    ]);
  if (count > 0) visit(addressOf("puzzles", { source: "own" }));
}

class Trainer {
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** Only a puzzle's first outcome counts. */
  #isCounted = false;
  #timer = 0;
  #viewer;
  #shipped;
  #filter;

  /**
   * @param {Viewer} viewer
   * @param {Puzzle[]} shipped
   * @param {Filter} filter
   * @param {AbortSignal} signal
   */
  constructor(viewer, shipped, filter, signal) {
    this.#viewer = viewer;
    this.#shipped = shipped;
    this.#filter = filter;
    viewer.keepPlace("puzzles", () => ({
      ...this.#filter,
      ...startOf(this.#puzzle ?? {}),
      aim: this.#puzzle?.aim === "hold" && "hold",
      counted: this.#isCounted && "1",
    }));
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Record<string, string>} asked */
  resume(asked) {
    if (!asked.fen) return this.#pose(this.#choose());
    const { variant = "antichess", stalemate, fen, aim } = asked;
    const named = { variant, stalemate, fen };
    const known = [...this.#shipped, ...loadDeck().own, ...ownMistakes()].find(
      (puzzle) => keyOf(puzzle) === keyOf(named),
    );
    return this.#pose({ ...known, ...named, aim }, asked);
  }

  /** @param {Puzzle} [last] */
  #choose = (last) => nextPuzzle(chosenBy(this.#shipped, this.#filter), last);

  /** @param {Puzzle} [last] */
  #goOn(last) {
    const puzzle = this.#choose(last);
    this.#viewer.work({ headline: t("exercise.wait") }, () => this.#pose(puzzle));
  }

  #awaitReturn() {
    const wait = waitMs();
    if (wait <= 0) this.#goOn();
    else this.#timer = setTimeout(() => this.#awaitReturn(), Math.min(wait, LONGEST_WAIT_MS));
  }

  /**
   * @param {Puzzle | undefined} puzzle
   * @param {Record<string, string>} [place] in it
   */
  async #pose(puzzle, place = {}) {
    const viewer = this.#viewer;
    clearTimeout(this.#timer);
    const opened = await viewer.load({ ...place, ...startOf(puzzle ?? { fen: START }) });
    if (!opened) return;
    this.#puzzle = puzzle;
    this.#isCounted = Boolean(place.counted);
    this.#showPanel();
    if (puzzle) this.#set(puzzle);
    else this.#rest();
    await viewer.goTo(viewer.ply);
  }

  #rest() {
    const viewer = this.#viewer;
    viewer.canMove = () => false;
    viewer.onShow = () =>
      viewer.status.show({
        headline: t("puzzles.none"),
        detail: t(
          `puzzles.none-${["own", "mistakes"].includes(this.#filter.source) ? this.#filter.source : "left"}`,
        ),
      });
    viewer.setTools();
    this.#awaitReturn();
  }

  /** @param {Puzzle} puzzle */
  #set(puzzle) {
    const viewer = this.#viewer;
    /** @param {(puzzle: Puzzle) => void} note */
    const count = (note) => () => {
      if (!this.#isCounted) note(puzzle);
      this.#isCounted = true;
      viewer.notePlace();
      this.#showPanel();
    };
    const next = () => {
      noteSkip(puzzle);
      this.#goOn(puzzle);
    };
    const holds = puzzle.aim === "hold" ? 1 : undefined;
    const exercise = new Exercise(viewer, {
      hero: turnOf(puzzle.fen),
      holds,
      advice: holds ? puzzle.line?.[0] : undefined,
      onSlip: count(noteSlip),
      onSolved: count(noteSolved),
      atEnd: () => [button(t("puzzles.next"), next, { class: "primary" })],
    });
    viewer.setTools(
      exercise.hintButton(),
      button(t("puzzles.skip"), next, { icon: "last" }),
      link(t("puzzles.sheet"), addressOf("sheet", this.#filter), { icon: "print" }),
      shareButton("puzzle", () =>
        addressOf("puzzles", { ...startOf(puzzle), aim: holds && "hold" }),
      ),
    );
  }

  #showPanel() {
    const puzzle = this.#puzzle;
    const { solved, missed } = loadDeck();
    const themes = [...new Set(this.#shipped.flatMap((each) => each.themes ?? []))];
    /** @type {(name: keyof Filter, options: [string, string][]) => HTMLElement} */
    const narrow = (name, options) =>
      menu(t(`puzzles.${name}`), this.#filter[name], options, (value) => {
        this.#filter[name] = value;
        this.#goOn();
      });
    const tags = [
      puzzle?.aim !== "hold" && puzzle?.grade && t("puzzles.graded", { grade: puzzle.grade }),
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
        ["mistakes", t("puzzles.mistakes")],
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
      button(t("puzzles.open"), () => pickFile((file) => openFile(file).catch(report)), {
        icon: "upload",
      }),
    );
  }
}

/** @type {CoachPage} */
export async function puzzlesPage(asked, signal) {
  const viewer = new Viewer(t("coach.puzzles"), signal);
  await new Trainer(viewer, await builtIn(), filterOf(asked), signal).resume(asked);
  return viewer.element;
}
