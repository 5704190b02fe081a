// The explorer of the book's proofs, or of a proof file of the host's own.

import { call, post, problemText, tableInfo } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { localSan, t } from "../common/text.js";
import {
  addressOf,
  endText,
  finding,
  provedText,
  queryOf,
  rankOf,
  scoreText,
  valueBadge,
} from "./shared.js";
import { Viewer } from "./viewer.js";

/** @typedef {{depth: number, scores: Record<string, number>}} Evaluation for the side to move */

/** @returns {Promise<Record<string, Evaluation>>} by the first four fields of a FEN */
const loadEvaluations = () =>
  fetch("/data/evaluations.json").then(
    (response) => response.json(),
    () => ({}),
  );

/**
 * @param {BookStanding} move
 * @param {number | undefined} score
 */
function notesOn({ value, published, proof_size: size, plies }, score) {
  const length = size ? t("book.size", { n: size }) : plies ? t("book.plies", { n: plies }) : "";
  if (value !== "unknown") return [h("small", {}, length), valueBadge(value)];
  return [
    h("small", {}, score === undefined ? "" : t("book.score", { score: scoreText(score) })),
    h(
      "span",
      { class: published ? "opinion published" : "opinion" },
      t(published ? `book.published-${published.claim}` : "book.open"),
    ),
  ];
}

class Explorer {
  #viewer;
  #evaluations;
  #isHost;
  /** The number of the proof file that is open, or 0 for the book. */
  #proof = 0;

  /**
   * @param {Viewer} viewer
   * @param {Record<string, Evaluation>} evaluations
   * @param {boolean} isHost
   */
  constructor(viewer, evaluations, isHost) {
    this.#viewer = viewer;
    this.#evaluations = evaluations;
    this.#isHost = isHost;
    viewer.onShow = (position, signal) => this.#show(position, signal);
  }

  /** @param {File | undefined} file */
  async #openProof(file) {
    if (!file) return;
    const viewer = this.#viewer;
    viewer.status.show({ headline: t("book.verifying") });
    try {
      const { proof, variant, stalemate, root } = await call("proof", {
        method: "POST",
        body: file,
      });
      this.#proof = proof;
      viewer.heading.textContent = file.name;
      await viewer.open({ variant, stalemate, fen: root });
    } catch (error) {
      viewer.status.show({
        tone: "urgent",
        headline: t("book.rejected"),
        detail: problemText(error),
      });
    }
  }

  #pickProof() {
    const picker = h("input", { type: "file" });
    picker.addEventListener("change", () => this.#openProof(picker.files?.[0]));
    picker.click();
  }

  /**
   * @param {BookPosition} found
   * @param {Position} position
   */
  #message({ value, published }, { turn }) {
    const viewer = this.#viewer;
    const isStart = viewer.ply === 0 && !this.#proof && value === "unknown";
    const line = isStart ? { moves: "e2e4" } : viewer.query();
    const games = (isStart || value === "win" || value === "loss") && [
      link(t(isStart ? "book.drill-e4" : "coach.drill"), addressOf("drill", line), {
        class: "button primary",
      }),
      link(t(isStart ? "book.defend-e4" : "coach.defend"), addressOf("defend", line)),
    ];
    const claim =
      published && t("book.claim", { name: t(published.claim === "win" ? turn : opponent(turn)) });
    return {
      tone: value === "unknown" ? "" : "over",
      headline: provedText(value, turn),
      detail: claim || "",
      buttons: games || [],
    };
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #show(position, signal) {
    const viewer = this.#viewer;
    /** @type {BookPosition} */
    const found = await post(
      this.#proof ? "proof/position" : "book",
      { ...viewer.query(), proof: this.#proof },
      signal,
    );
    const key = position.fen.split(" ").slice(0, 4).join(" ");
    const evaluation = this.#proof ? undefined : this.#evaluations[key];
    /** @param {NamedMove & BookStanding} move */
    const order = ({ uci, value, published, proof_size: size }) =>
      rankOf(value) * 1e6 +
      (published ? rankOf(published.claim) - 1 : 0) * 1e5 -
      (value === "unknown" ? (evaluation?.scores[uci] ?? -3e4) : Math.log1p(size ?? 1e12));
    const moves = [...found.moves].sort((a, b) => order(a) - order(b));
    viewer.status.show(
      position.result === "*"
        ? this.#message(found, position)
        : { tone: "over", headline: endText(position) },
    );
    viewer.point(found.best);
    refill(
      viewer.panel,
      ...moves.map((move) =>
        finding(
          localSan(move.san),
          () => viewer.play([move.uci]).catch(report),
          ...notesOn(move, evaluation?.scores[move.uci]),
        ),
      ),
      evaluation && h("p", { class: "note" }, t("book.evaluated", { depth: evaluation.depth })),
      found.published && h("p", { class: "note", lang: "en" }, found.published.source),
    );
    viewer.setTools(
      link(t("coach.analyse"), addressOf("analysis", viewer.query()), { icon: "lens" }),
      this.#isHost && button(t("book.open-proof"), () => this.#pickProof(), { icon: "upload" }),
    );
  }
}

/** @type {CoachPage} */
export async function bookPage(asked, signal) {
  const [{ host }, evaluations] = await Promise.all([tableInfo(), loadEvaluations()]);
  const viewer = new Viewer(t("coach.book"), signal);
  new Explorer(viewer, evaluations, host);
  await viewer.open(queryOf(asked));
  return viewer.element;
}
