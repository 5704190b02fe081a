// The study checker. The composer sets a position up, and may play the intended solution on it.

import { editPosition } from "../board/editor.js";
import { problemText } from "../common/api.js";
import { STALEMATES, turnOf, VARIANTS } from "../common/chess.js";
import { button, checkbox, field, link, menu } from "../common/controls.js";
import { fill, h, refill } from "../common/dom.js";
import { looksLikeFen, wholeFen } from "../common/fen.js";
import { dialog } from "../common/notices.js";
import { visit } from "../common/place.js";
import { language } from "../common/preferences.js";
import { t } from "../common/text.js";
import { isPassing } from "../common/troubles.js";
import { ask } from "./ask.js";
import { movesIn, ucisOf } from "./lines.js";
import {
  addressOf,
  finding,
  provedText,
  saveButton,
  section,
  startOf,
  variantOptions,
} from "./shared.js";
import { doubtsOf, showFindings } from "./study-findings.js";
import {
  CHECKS_MS,
  runCheck,
  MOST_MOVES,
  movesAllowed,
  termsIn,
  twinsOf,
  verdictText,
} from "./study-terms.js";
import { Viewer } from "./viewer.js";

/** @typedef {import("./study-terms.js").Terms} Terms */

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

  /** @param {object} changes */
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

  #paste() {
    const { variant, stalemate } = this.#viewer.start;
    const box = h("textarea", {
      rows: 3,
      spellcheck: "false",
      placeholder: t("study.list-example"),
    });
    const outcome = h("div", { role: "status" });
    const read = async () => {
      const start = looksLikeFen(box.value) ? { fen: wholeFen(box.value) } : { pieces: box.value };
      try {
        this.#reopen({
          fen: (await ask("position", { variant, stalemate, lang: language(), ...start })).fen,
          moves: "",
        });
      } catch (error) {
        fill(outcome, h("p", { class: "verdict wrong" }, problemText(error)));
      }
    };
    return dialog(
      t("analysis.paste"),
      () => [
        field(t("study.list"), box),
        outcome,
        h("div", { class: "row end" }, button(t("analysis.edit"), read, { class: "primary" })),
      ],
      "steady",
    );
  }

  /** Twins that cannot be made are said here, where they can be mended. */
  async #check() {
    try {
      await twinsOf(this.#terms);
      this.#reopen({ moves: ucisOf(this.#viewer.line).join(" "), check: "quick" });
    } catch (error) {
      this.#show(problemText(error));
    }
  }

  /** @param {Partial<Terms>} changes which leave the position as it is */
  #stipulate(changes) {
    Object.assign(this.#terms, changes);
    this.#viewer.ignoresFifty = this.#terms.fifty_moves === "off";
    this.#viewer.notePlace();
  }

  /**
   * @param {"twins" | "author" | "source"} name
   * @param {string} [placeholder]
   */
  #textField = (name, placeholder) =>
    field(
      t(`study.${name}`),
      h("input", {
        ...{
          type: "text",
          value: this.#terms[name],
          placeholder,
          maxlength: 300,
          "data-key": name,
        },
        oninput: (event) => this.#stipulate({ [name]: event.target.value }),
      }),
    );

  /** @param {string} [problem] */
  #show(problem) {
    const viewer = this.#viewer;
    const { line } = viewer;
    const isCut = line === this.#stump;
    const warning = problem ?? (isCut ? t("study.cut", { n: line.length + 1 }) : "");
    viewer.status.show({
      tone: warning && "asking",
      headline: t("study.ready"),
      detail: warning || t("study.how"),
      buttons: [button(t("study.check"), () => this.#check(), { class: "primary" })],
    });
    refill(viewer.panel, ...this.#menus());
    viewer.setTools(
      button(t("analysis.edit"), () => this.#edit(), { icon: "edit" }),
      button(t("analysis.paste"), () => this.#paste(), { icon: "upload" }),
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
          [
            "win",
            "draw",
            ...Array.from({ length: MOST_MOVES }, (_, index) => `win in ${index + 1}`),
          ].map((aim) => [
            aim,
            movesAllowed(aim)
              ? t("study.to-win-in", { moves: movesAllowed(aim) })
              : t(`study.to-${aim}`),
          ]),
          (aim) => this.#stipulate({ aim }),
        ),
      ),
      menu(
        t("setup.stalemate"),
        stalemate,
        STALEMATES.map((rule) => [rule, t(`stalemate.${rule}`)]),
        (rule) => this.#changeRules({ stalemate: rule }),
      ),
      checkbox(t("study.fifty-moves"), !this.#terms.fifty_moves, (isOn) =>
        this.#stipulate({ fifty_moves: isOn ? "" : "off" }),
      ),
      this.#textField("twins", t("study.twins-example")),
      h("div", { class: "halves" }, this.#textField("author"), this.#textField("source")),
    ];
  }
}

/**
 * @param {Viewer} viewer
 * @param {Terms} terms
 * @param {Record<string, string>} asked
 */
async function checkStudy(viewer, terms, { check, shown = "", ...place }) {
  /** @param {object} changes */
  const reopen = (changes) => visit(addressOf("study", { ...terms, ...changes }));
  const toComposer = button(t("study.back"), () => reopen({}), { icon: "edit" });
  viewer.canMove = () => false;
  viewer.growsMainLine = false;
  viewer.setTools(toComposer);
  await viewer.open(terms);
  viewer.work({ headline: t("study.busy"), detail: t("study.tables") }, async (signal) => {
    const study = await runCheck(terms, CHECKS_MS[check], signal);
    const moves = study.line.join(" ");
    // A check that is run again may find another main line.
    const where = shown === moves ? place : {};
    if (!(await viewer.load({ ply: "0", ...where, ...terms, moves }))) return;
    const twins = h("div", { class: "stack twins" });
    showFindings(viewer, study, reopen, twins);
    viewer.canMove = () => true;
    viewer.onShow = () =>
      viewer.status.show({
        tone: study.sound || study.sound_but_for_time ? "over" : "asking",
        headline: verdictText(study),
        detail: [
          provedText(study.value, turnOf(viewer.start.start)),
          study.depends_on_fifty_moves && t("study.by-fifty-moves"),
        ]
          .filter(Boolean)
          .join(". "),
      });
    viewer.setTools(
      toComposer,
      (study.open > 0 || doubtsOf(study).length > 0) &&
        button(t("coach.deeper"), () => reopen({ check: "deep" }), { icon: "graph" }),
      saveButton("study", study.pgn),
      link(t("sheet.print"), addressOf("study-print", { ...terms, check }), { icon: "print" }),
      viewer.shareButton("study"),
    );
    viewer.keepPlace("study", () => ({ ...terms, check, shown: moves }));
    await viewer.goTo(viewer.ply);
    /** @type {Child[]} */
    const rows = [];
    for (const twin of await twinsOf(terms)) {
      const verdict = verdictText(await runCheck(twin.terms, CHECKS_MS[check], signal));
      rows.push(
        finding(twin.name, () => reopen({ ...twin.terms, check }), h("small", {}, verdict)),
      );
      refill(twins, ...section(t("study.twins"), rows));
    }
  });
}

/** @type {CoachPage} */
export async function studyPage(asked, signal) {
  const viewer = new Viewer(t("coach.study"), signal);
  const terms = termsIn(asked);
  viewer.ignoresFifty = terms.fifty_moves === "off";
  if (Object.hasOwn(CHECKS_MS, asked.check)) await checkStudy(viewer, terms, asked);
  else await new Composer(viewer, terms).open(asked);
  return viewer.element;
}
