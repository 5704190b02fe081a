// The study checker. The composer sets a position up, and may play the intended solution on it.

import { editPosition } from "../board/editor.js";
import { problemText } from "../common/api.js";
import { STALEMATES, turnOf, VARIANTS } from "../common/chess.js";
import { button, menu } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { visit } from "../common/place.js";
import { t } from "../common/text.js";
import { isPassing } from "../common/troubles.js";
import { ask } from "./ask.js";
import { LESSONS } from "./lesson-steps.js";
import { movesIn, ucisOf } from "./lines.js";
import { addressOf, provedText, saveButton, startOf, variantOptions } from "./shared.js";
import { doubtsOf, showFindings } from "./study-findings.js";
import { Viewer } from "./viewer.js";

/** @type {Record<string, number>} By the address's `check`. */
const CHECKS_MS = { quick: 3000, deep: 30000 };

/** @typedef {Query & {aim: string}} Terms with the intended solution as their moves */

/** @param {Study} study */
function verdictKey({ sound, keys, flaw, open }) {
  if (sound) return "sound";
  if (flaw) return "flawed";
  if (keys.length > 1) return "cooked";
  return open > 0 ? "unsettled" : "no-solution";
}

/**
 * @param {Query} query
 * @returns {Promise<boolean>}
 */
const isLegal = (query) =>
  ask("position", query).then(
    () => true,
    (error) => {
      if (!isPassing(error)) return false;
      throw error;
    },
  );

/**
 * As many of the moves as can be played.
 * @param {Query} query
 */
async function legalPart(query) {
  const moves = movesIn(query.moves);
  let [good, bad] = [0, moves.length + 1];
  for (let count = moves.length; count > good; count = (good + bad) >> 1) {
    if (await isLegal({ ...query, moves: moves.slice(0, count).join(" ") })) good = count;
    else bad = count;
  }
  return moves.slice(0, good).join(" ");
}

class Composer {
  #viewer;
  #terms;
  /** @type {Ply[] | undefined} The line that is left of a solution which does not fit. */
  #stump;

  /**
   * @param {Viewer} viewer
   * @param {Terms} terms
   */
  constructor(viewer, terms) {
    this.#viewer = viewer;
    this.#terms = terms;
  }

  /** @param {Place} place */
  async open(place) {
    const viewer = this.#viewer;
    const moves = await legalPart(this.#terms);
    const fits = moves === movesIn(this.#terms.moves).join(" ");
    if (!(await viewer.load(fits ? { ...place, ...this.#terms } : { ...this.#terms, moves })))
      return;
    if (!fits) this.#stump = viewer.line;
    viewer.keepPlace("study", () => ({
      ...this.#terms,
      ...(viewer.lines[0] !== this.#stump && { moves: ucisOf(viewer.lines[0]).join(" ") }),
    }));
    viewer.onShow = () => this.#show();
    await viewer.goTo(viewer.ply);
  }

  /** A solution that does not fit is kept whole until it is played over, so a change can be undone. */
  get #solution() {
    const { line } = this.#viewer;
    return line === this.#stump ? this.#terms.moves : ucisOf(line).join(" ");
  }

  /** @param {Query & {check?: string}} changes */
  #reopen = (changes) =>
    visit(addressOf("study", { ...this.#terms, moves: this.#solution, ...changes }));

  /** @param {Query} rules which may not allow the position */
  async #changeRules(rules) {
    try {
      await ask("position", startOf({ ...this.#terms, ...rules }));
      this.#reopen(rules);
    } catch (error) {
      this.#show(problemText(error));
    }
  }

  async #edit() {
    const { variant, stalemate, start } = this.#viewer.start;
    const fen = await editPosition({ variant, stalemate }, start);
    if (fen) this.#reopen({ fen });
  }

  /** @param {string} [problem] */
  #show(problem) {
    const viewer = this.#viewer;
    const { line } = viewer;
    const isCut = line === this.#stump;
    const warning = problem ?? (isCut ? t("study.cut", { n: line.length + 1 }) : "");
    const check = () => this.#reopen({ moves: ucisOf(line).join(" "), check: "quick" });
    viewer.status.show({
      tone: warning && "asking",
      headline: t("study.ready"),
      detail: warning || t("study.how"),
      buttons: [button(t("study.check"), check, { class: "primary" })],
    });
    refill(viewer.panel, ...this.#menus());
    viewer.setTools(
      button(t("analysis.edit"), () => this.#edit(), { icon: "edit" }),
      (isCut || line.length > 0) &&
        button(t("study.clear"), () => this.#reopen({ moves: "" }), { icon: "bin" }),
      viewer.shareButton("study"),
    );
  }

  #menus() {
    const { variant, stalemate } = this.#viewer.start;
    return [
      h(
        "div",
        { class: "halves" },
        menu(
          t("setup.game"),
          variant,
          variantOptions(VARIANTS.filter((name) => name !== "chess")),
          (chosen) => this.#changeRules({ variant: chosen }),
        ),
        menu(
          t("study.aim"),
          this.#terms.aim,
          ["win", "draw"].map((aim) => [aim, t(`study.to-${aim}`)]),
          (aim) => {
            this.#terms.aim = aim;
            this.#viewer.notePlace();
          },
        ),
      ),
      menu(
        t("setup.stalemate"),
        stalemate,
        STALEMATES.map((rule) => [rule, t(`stalemate.${rule}`)]),
        (rule) => this.#changeRules({ stalemate: rule }),
      ),
    ];
  }
}

/**
 * @param {Viewer} viewer
 * @param {Terms} terms
 * @param {Record<string, string>} asked
 */
async function checkStudy(viewer, terms, { check, shown = "", ...place }) {
  /** @param {Query & {check?: string}} changes */
  const reopen = (changes) => visit(addressOf("study", { ...terms, ...changes }));
  const toComposer = button(t("study.back"), () => reopen({}), { icon: "edit" });
  viewer.canMove = () => false;
  viewer.growsMainLine = false;
  viewer.setTools(toComposer);
  await viewer.open(terms);
  viewer.work({ headline: t("study.busy"), detail: t("study.tables") }, async (signal) => {
    /** @type {Study} */
    const study = await ask("study", { ...terms, time_ms: CHECKS_MS[check] }, signal);
    const moves = study.line.join(" ");
    // A check that is run again may find another main line.
    const where = shown === moves ? place : {};
    if (!(await viewer.load({ ply: "0", ...where, ...terms, moves }))) return;
    await showFindings(viewer, study, reopen);
    viewer.canMove = () => true;
    viewer.onShow = () =>
      viewer.status.show({
        tone: study.sound ? "over" : "asking",
        headline: t(`study.${verdictKey(study)}`),
        detail: provedText(study.value, turnOf(viewer.start.start)),
      });
    viewer.setTools(
      toComposer,
      (study.open > 0 || doubtsOf(study).length > 0) &&
        button(t("coach.deeper"), () => reopen({ check: "deep" }), { icon: "graph" }),
      saveButton("study", study.pgn),
      viewer.shareButton("study"),
    );
    viewer.keepPlace("study", () => ({ ...terms, check, shown: moves }));
    await viewer.goTo(viewer.ply);
  });
}

/** @type {CoachPage} */
export async function studyPage(asked, signal) {
  const viewer = new Viewer(t("coach.study"), signal);
  const { fen = LESSONS.torngren[0].start.fen, moves = "" } = asked;
  const terms = { ...startOf(asked), fen, moves, aim: asked.aim === "draw" ? "draw" : "win" };
  if (Object.hasOwn(CHECKS_MS, asked.check)) await checkStudy(viewer, terms, asked);
  else await new Composer(viewer, terms).open(asked);
  return viewer.element;
}
