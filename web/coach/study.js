// The study checker. The composer sets a position up, and may play the intended solution on it.

import { editPosition } from "../board/editor.js";
import { post } from "../common/api.js";
import { moveNumber, STALEMATES, VARIANTS } from "../common/chess.js";
import { button, menu } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { localSan, t } from "../common/text.js";
import { LESSONS } from "./lesson-steps.js";
import {
  addressOf,
  finding,
  provedText,
  queryOf,
  saveButton,
  valueBadge,
  variantMenu,
} from "./shared.js";
import { ucisOf, Viewer } from "./viewer.js";

const FIRST_MS = 3000;
const DEEPER_MS = 30000;

/** @param {Study} study */
function verdictKey({ sound, keys, flaw, open }) {
  if (sound) return "sound";
  if (flaw) return "flawed";
  if (keys.length > 1) return "cooked";
  return open > 0 ? "unsettled" : "no-solution";
}

class Checker {
  #aim = "win";
  #viewer;
  #signal;

  /**
   * @param {Viewer} viewer
   * @param {AbortSignal} signal
   */
  constructor(viewer, signal) {
    this.#viewer = viewer;
    this.#signal = signal;
  }

  /** @param {Query} changes */
  #reopen(changes) {
    const address = addressOf("study", { ...this.#viewer.query([]), ...changes });
    if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
    location.hash = address;
  }

  compose() {
    const viewer = this.#viewer;
    const { variant, stalemate, start } = viewer.start;
    const edit = async () => {
      const fen = await editPosition({ variant, stalemate }, start);
      if (fen) this.#reopen({ fen });
    };
    const check = () => this.#check(viewer.query(ucisOf(viewer.line)), FIRST_MS);
    viewer.status.show({
      headline: t("study.ready"),
      detail: t("study.how"),
      buttons: [button(t("study.check"), check, { class: "primary" })],
    });
    refill(
      viewer.panel,
      h(
        "div",
        { class: "halves" },
        variantMenu(
          variant,
          (chosen) => this.#reopen({ variant: chosen, stalemate: "" }),
          VARIANTS.filter((name) => name !== "chess"),
        ),
        menu(
          t("study.aim"),
          this.#aim,
          ["win", "draw"].map((aim) => [aim, t(`study.to-${aim}`)]),
          (aim) => (this.#aim = aim),
        ),
      ),
      menu(
        t("setup.stalemate"),
        stalemate,
        STALEMATES.map((rule) => [rule, t(`stalemate.${rule}`)]),
        (rule) => this.#reopen({ stalemate: rule }),
      ),
    );
    viewer.setTools(button(t("analysis.edit"), edit, { icon: "edit" }));
  }

  /**
   * @param {Query} intended
   * @param {number} milliseconds
   */
  async #check(intended, milliseconds) {
    const viewer = this.#viewer;
    viewer.status.show({ headline: t("study.busy"), detail: t("study.tables") });
    try {
      /** @type {Study} */
      const study = await post(
        "study",
        { ...intended, aim: this.#aim, time_ms: milliseconds },
        this.#signal,
      );
      viewer.growsMainLine = false;
      await viewer.open(viewer.query(study.line), 0);
      await this.#show(study, intended);
    } catch (error) {
      if (this.#signal.aborted) return;
      this.compose();
      report(error);
    }
  }

  /**
   * @param {Study} study
   * @param {Query} intended
   */
  async #show(study, intended) {
    const viewer = this.#viewer;
    /** @type {(ply: number) => Promise<Position>} */
    const positionAt = (ply) => post("position", viewer.query(study.line.slice(0, ply)));
    const [root, ...atDuals] = await Promise.all(
      [0, ...study.duals.map(({ ply }) => ply)].map(positionAt),
    );
    /** @type {(position: Position, moves: string[]) => string} */
    const named = ({ fen, moves: legal }, moves) =>
      legal
        .filter(({ uci }) => moves.includes(uci))
        .map(({ san }) => `${moveNumber(fen)} ${localSan(san)}`)
        .join(", ");
    /** @type {(ply: number, line: string[]) => () => unknown} */
    const show = (ply, line) => () =>
      viewer.follow([...study.line.slice(0, ply), ...line], ply + 1).catch(report);
    /** @type {(title: string, rows: Child[]) => Child[]} */
    const section = (title, rows) =>
      rows.some(Boolean) ? [h("h2", {}, t(`study.${title}`)), ...rows] : [];

    const { flaw, unsettled_ply: doubt } = study;
    const doubts = [
      ...new Set([
        ...study.possible_duals.map(({ ply }) => ply),
        ...(doubt === null ? [] : [doubt]),
      ]),
    ];
    const rules = Object.entries(study.depends_on_stalemate ? study.by_stalemate : {});
    refill(
      viewer.panel,
      ...section(
        "keys",
        study.keys.map((key) => finding(named(root, [key]), show(0, [key]))),
      ),
      ...section("flaw", [
        flaw &&
          finding(
            viewer.nameOf(flaw.ply, flaw.san),
            show(flaw.ply, flaw.line),
            valueBadge(flaw.value),
          ),
      ]),
      ...section(
        "duals",
        study.duals.map(({ ply, others }, index) =>
          finding(named(atDuals[index], others), show(ply, [others[0]])),
        ),
      ),
      ...section(
        "doubts",
        doubts.map((ply) =>
          finding(viewer.nameOf(ply), show(ply, [study.line[ply]]), valueBadge("unknown")),
        ),
      ),
      ...section(
        "tries",
        study.tries.map(({ uci, line, value }) =>
          finding(named(root, [uci]), show(0, line), valueBadge(value)),
        ),
      ),
      ...section(
        "by-rule",
        rules.map(([stalemate, { keys, value }]) =>
          finding(
            t(`stalemate.${stalemate}`),
            () => this.#reopen({ stalemate }),
            h("small", {}, named(root, keys)),
            valueBadge(value),
          ),
        ),
      ),
    );
    viewer.status.show({
      tone: study.sound ? "over" : "asking",
      headline: t(`study.${verdictKey(study)}`),
      detail: provedText(study.value, root.turn),
    });
    viewer.setTools(
      button(t("study.back"), () => this.#reopen({ moves: intended.moves }), { icon: "edit" }),
      (study.open > 0 || doubts.length > 0) &&
        button(t("coach.deeper"), () => this.#check(intended, DEEPER_MS), { icon: "graph" }),
      saveButton("study", study.pgn),
    );
  }
}

/** @type {CoachPage} */
export async function studyPage(asked, signal) {
  const viewer = new Viewer(t("coach.study"), signal);
  await viewer.open({ ...queryOf(asked), fen: asked.fen ?? LESSONS.torngren[0].start.fen });
  new Checker(viewer, signal).compose();
  return viewer.element;
}
