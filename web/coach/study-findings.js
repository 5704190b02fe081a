// What the check of a study has found, as rows that lead to its lines.

import { moveNumber } from "../common/chess.js";
import { h, refill } from "../common/dom.js";
import { localSan, t } from "../common/text.js";
import { ask } from "./ask.js";
import { finding, valueBadge } from "./shared.js";

/**
 * The plies of the main line that are not settled.
 * @param {Study} study
 */
export const doubtsOf = ({ possible_duals: possible, unsettled_ply: doubt }) => [
  ...new Set([...possible.map(({ ply }) => ply), ...(doubt === null ? [] : [doubt])]),
];

/**
 * @param {import("./viewer.js").Viewer} viewer which holds the study's main line
 * @param {Study} study
 * @param {(changes: Query) => unknown} change opens the study under other terms
 */
export async function showFindings(viewer, study, change) {
  /** @type {(ply: number) => Promise<Position>} */
  const positionAt = (ply) => ask("position", viewer.query(study.line.slice(0, ply)));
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
  const show = (ply, line) => () => viewer.follow([...study.line.slice(0, ply), ...line], ply + 1);
  /** @type {(title: string, rows: Child[]) => Child[]} */
  const section = (title, rows) =>
    rows.some(Boolean) ? [h("h2", {}, t(`study.${title}`)), ...rows] : [];

  const { flaw } = study;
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
      doubtsOf(study).map((ply) =>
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
          () => change({ stalemate }),
          h("small", {}, named(root, keys)),
          valueBadge(value),
        ),
      ),
    ),
  );
}
