// The explorer of the book's proofs, or of a proof file of the host's own.

import { problemText } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { visit } from "../common/place.js";
import { localSan, t } from "../common/text.js";
import { ask, lookUp, sendFile } from "./ask.js";
import { meritOf, prove, valueOf } from "./proving.js";
import {
  addressOf,
  endText,
  finding,
  pickFile,
  positionKey,
  provedText,
  rankOf,
  scoreText,
  startOf,
  valueBadge,
} from "./shared.js";
import { Viewer } from "./viewer.js";

/** The book can do without them. */
const EVALUATIONS_MS = 5000;

/** @typedef {{depth: number, scores: Record<string, number>}} Evaluation for the side to move */

/** @returns {Promise<Record<string, Evaluation>>} by the first four fields of a FEN */
const loadEvaluations = () =>
  fetch("/data/evaluations.json", { signal: AbortSignal.timeout(EVALUATIONS_MS) })
    .then((response) => response.json())
    .catch(() => ({}));

/** @param {BookStanding} move */
function notesOn({ value, published, proof_size: size, plies, score }) {
  const length = size ? t("book.size", { n: size }) : plies ? t("book.plies", { n: plies }) : "";
  if (value !== "unknown") return [h("small", {}, length), valueBadge(value)];
  return [
    h("small", {}, typeof score === "number" ? t("book.score", { score: scoreText(score) }) : ""),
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
  /** @type {Position | undefined} Where the status tells of a file, which proving must not hide. */
  #fileOpenedAt;
  /** The number of the proof file that is open, or 0 for the book. */
  #proof;

  /**
   * @param {Viewer} viewer
   * @param {Record<string, Evaluation>} evaluations
   * @param {boolean} isHost
   * @param {number} proof
   */
  constructor(viewer, evaluations, isHost, proof) {
    this.#viewer = viewer;
    this.#evaluations = evaluations;
    this.#isHost = isHost;
    this.#proof = proof;
    viewer.onLeave = () => this.#clear();
    viewer.onShow = (position, signal) => this.#show(position, signal);
  }

  /** @param {File} file */
  async #openProof(file) {
    const viewer = this.#viewer;
    this.#fileOpenedAt = viewer.position;
    viewer.status.show({ headline: t("book.verifying") });
    try {
      const { proof, variant, stalemate, root } = await sendFile("proof", file);
      if (viewer.element.isConnected)
        visit(addressOf("book", { variant, stalemate, fen: root, proof, name: file.name }));
    } catch (error) {
      viewer.status.show({
        tone: "urgent",
        headline: t("book.rejected"),
        detail: problemText(error),
      });
    }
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
      published &&
      value === "unknown" &&
      t("book.claim", { name: t(published.claim === "win" ? turn : opponent(turn)) });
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
    const found = await ask(
      this.#proof ? "proof/position" : "book",
      { ...viewer.query(), proof: this.#proof },
      signal,
    );
    this.#list(found, position);
    if (position.result !== "*")
      return viewer.status.show({ tone: "over", headline: endText(position) });
    viewer.status.show(this.#message(found, position));
    if (this.#proof || found.moves.every(({ value }) => value !== "unknown")) return;
    await prove(viewer, signal, (judged, { detail, buttons = [] }) => {
      if (this.#fileOpenedAt === position) return;
      const moves = found.moves.map((move, index) =>
        move.value === "unknown" ? { ...move, ...judged[index] } : move,
      );
      const best = found.best ?? moves.find(({ value }) => value === "win")?.uci ?? null;
      const now = {
        ...found,
        moves,
        best,
        value: found.value === "unknown" ? valueOf(moves) : found.value,
      };
      const message = this.#message(now, position);
      this.#list(now, position);
      viewer.status.show({
        ...message,
        detail: [message.detail, detail].filter(Boolean).join(" "),
        buttons: [...message.buttons, ...buttons],
      });
    });
  }

  /**
   * @param {BookPosition} found
   * @param {Position} position
   */
  #list(found, { fen }) {
    const viewer = this.#viewer;
    const evaluation = this.#proof ? undefined : this.#evaluations[positionKey(fen)];
    /** @param {NamedMove & BookStanding} move */
    const merit = (move) =>
      meritOf(move) -
      (move.published && move.value === "unknown" ? rankOf(move.published.claim) - 1 : 0) * 1e5;
    const moves = found.moves
      .map((move) => ({ ...move, score: evaluation?.scores[move.uci] ?? move.score }))
      .sort((a, b) => merit(b) - merit(a));
    viewer.point(found.best);
    refill(
      viewer.panel,
      ...moves.map((move) =>
        finding(localSan(move.san), () => viewer.play([move.uci]), ...notesOn(move)),
      ),
      evaluation && h("p", { class: "note" }, t("book.evaluated", { depth: evaluation.depth })),
      found.published && h("p", { class: "note", lang: "en" }, found.published.source),
    );
  }

  #clear() {
    const viewer = this.#viewer;
    refill(viewer.panel);
    viewer.setTools(
      link(t("coach.analyse"), addressOf("analysis", viewer.query()), { icon: "lens" }),
      this.#isHost &&
        button(t("book.open-proof"), () => pickFile((file) => this.#openProof(file)), {
          icon: "upload",
        }),
    );
  }
}

/** @type {CoachPage} */
export async function bookPage(asked, signal) {
  const [{ host }, evaluations] = await Promise.all([lookUp("table"), loadEvaluations()]);
  const { proof, name } = asked;
  const viewer = new Viewer(proof && name ? name : t("coach.book"), signal);
  new Explorer(viewer, evaluations, host, Number(proof) || 0);
  viewer.keepPlace("book", () => ({ ...startOf(asked), proof, name }));
  await viewer.open(asked);
  return viewer.element;
}
