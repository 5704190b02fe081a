// Proving as one browses. Each round is a request, and the host keeps what it proves.

import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/text.js";
import { ask } from "./ask.js";
import { provedText, rankOf, scoreText, valueBadge } from "./shared.js";

const ROUNDS_MS = [150, 500, 1500, 3000];

/**
 * The position's value, as far as its moves' values settle it.
 * @param {{value: Value}[]} moves
 * @returns {Value}
 */
export const valueOf = (moves) =>
  moves.map(({ value }) => value).sort((a, b) => rankOf(a) - rankOf(b))[0];

/**
 * Proved wins first, then by opinion, and last the losses with the smallest proofs.
 * @param {Partial<JudgedMove>} move
 */
export const meritOf = ({ value = "unknown", score, proof_size: size }) =>
  (value === "unknown" ? (score ?? -3e4) : Math.log1p(size ?? 1e12)) - rankOf(value) * 1e6;

/** @param {Partial<JudgedMove>} move */
export const standingOf = ({ value = "unknown", score }) =>
  value === "unknown" && typeof score === "number"
    ? h("span", { class: "opinion" }, t("book.score", { score: scoreText(score) }))
    : valueBadge(value);

/**
 * Works on the moves of the position shown, until they are settled or the rounds are over.
 * @param {import("./viewer.js").Viewer} viewer
 * @param {AbortSignal} signal
 * @param {(moves: JudgedMove[], message: import("../board/status.js").Message) => void} show
 */
export async function prove(viewer, signal, show) {
  const turn = /** @type {Position} */ (viewer.position).turn;
  for (const [round, milliseconds] of ROUNDS_MS.entries()) {
    /** @type {{moves: JudgedMove[], unkept: string | null}} */
    const { moves, unkept } = await ask(
      "prove",
      { ...viewer.query(), time_ms: milliseconds },
      signal,
    );
    if (signal.aborted) return;
    const settled = moves.filter(({ value }) => value !== "unknown").length;
    const isDone = settled === moves.length;
    const goesOn = !isDone && round < ROUNDS_MS.length - 1;
    const value = valueOf(moves);
    show(moves, {
      tone: value === "unknown" ? "" : "over",
      headline: provedText(value, turn),
      detail: [
        t("analysis.solver", { settled, n: moves.length }),
        goesOn && t("analysis.thinking"),
        unkept && t("proving.unkept", { error: unkept }),
      ]
        .filter(Boolean)
        .join(" · "),
      buttons: [!isDone && !goesOn && button(t("coach.deeper"), () => viewer.goTo(viewer.ply))],
    });
    if (isDone) return;
  }
}
