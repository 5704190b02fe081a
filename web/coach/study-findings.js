// What the check of a study has found, as rows that lead to its lines.

import { h, refill } from "../common/dom.js";
import { localSan, t } from "../common/text.js";
import { finding, lineStart, section, valueBadge } from "./shared.js";

/** More rows than this are folded away. */
const MOST_OPEN = 12;
const LINE_WORDS = 6;

/**
 * The plies of the main line that are not settled.
 * @param {Study} study
 */
export const doubtsOf = ({ possible_duals: possible, unsettled_ply: doubt }) => [
  ...new Set([...possible.map(({ ply }) => ply), ...(doubt === null ? [] : [doubt])]),
];

/**
 * The defences that leave the main line.
 * @param {Study} study
 */
export const variationsOf = ({ defences, line }) =>
  defences.filter(({ ply, uci }) => uci !== line[ply]);

/**
 * @param {string} name of its title
 * @param {Child[]} rows
 * @returns {Child[]}
 */
const group = (name, rows) =>
  rows.length > MOST_OPEN
    ? [
        h(
          "details",
          {},
          h("summary", {}, `${t(`study.${name}`)} (${rows.length})`),
          h("div", { class: "stack" }, ...rows),
        ),
      ]
    : section(t(`study.${name}`), rows);

/** @param {StudyDefence} defence */
function answersOf({ answers_san: answers, open }) {
  if (answers.length > 1)
    return h("small", {}, t("study.any-of", { moves: answers.map(localSan).join(", ") }));
  return h(
    "small",
    {},
    answers.length === 1
      ? open
        ? ""
        : t("study.only-answer")
      : t(open ? "value.unknown" : "study.no-answer"),
  );
}

/** @param {StudyTry} move */
const remarksOn = ({ value, fails, depends_on_fifty_moves: byRule }) => [
  h(
    "small",
    {},
    byRule ? t("study.by-fifty") : fails && value === "win" ? t("study.too-slow") : "",
  ),
  fails && value === "unknown"
    ? h("span", { class: "badge" }, t("study.fails"))
    : valueBadge(value),
];

/**
 * @param {Study} study
 * @param {(changes: object) => unknown} change
 */
function otherRules(study, change) {
  const names = new Map(
    [...study.tries, ...study.key_lines].map(({ uci, text }) => [uci, lineStart(text, 2)]),
  );
  /** @type {(title: string, verdict: StudyVerdict, changes: object) => HTMLElement} */
  const row = (title, { keys, value }, changes) =>
    finding(
      title,
      () => change(changes),
      h("small", {}, keys.map((key) => names.get(key)).join(", ")),
      valueBadge(value),
    );
  const wanted = study.wanted_tables;
  return [
    ...group(
      "by-fifty-moves",
      study.depends_on_fifty_moves
        ? [
            row(t(study.fifty_moves ? "study.without-it" : "study.with-it"), study.other_rule, {
              fifty_moves: study.fifty_moves ? "off" : "",
            }),
          ]
        : [],
    ),
    ...group(
      "by-rule",
      Object.entries(study.depends_on_stalemate ? study.by_stalemate : {}).map(
        ([stalemate, verdict]) => row(t(`stalemate.${stalemate}`), verdict, { stalemate }),
      ),
    ),
    wanted &&
      h(
        "p",
        { class: "note" },
        t("study.wants-tables", {
          minutes: Math.ceil(wanted.core_seconds / 60),
          memory: Math.ceil(wanted.memory_bytes / 1e9),
          command: `largesse study --fen "${study.fen}"`,
        }),
      ),
  ];
}

/**
 * @param {import("./viewer.js").Viewer} viewer which holds the study's main line
 * @param {Study} study
 * @param {(changes: object) => unknown} change opens the study under other terms
 * @param {Child} twins
 */
export function showFindings(viewer, study, change, twins) {
  /** @type {(ply: number, line: string[]) => () => unknown} */
  const show = (ply, line) => () => viewer.follow([...study.line.slice(0, ply), ...line], ply + 1);
  /** @param {StudyChoice} choice */
  const choiceRow = ({ ply, others, others_san: [first, ...rest] }) =>
    finding([viewer.nameOf(ply, first), ...rest.map(localSan)].join(", "), show(ply, [others[0]]));
  /** @param {StudyTry} move */
  const firstMove = ({ text }) => lineStart(text, 2);
  /** @param {number} ply */
  const mainMove = (ply) => finding(viewer.nameOf(ply), show(ply, [study.line[ply]]));

  const { flaw, set_play: set } = study;
  const wasters = study.time_wasters.find(({ ply }) => ply === 0)?.others ?? [];
  const passed = (/** @type {string[]} */ line) => () => viewer.follow(["0000", ...line], 2);
  refill(
    viewer.panel,
    ...otherRules(study, change),
    ...group(
      "keys",
      study.key_lines
        .filter(({ uci }) => !wasters.includes(uci))
        .map((key) => finding(firstMove(key), show(0, key.line))),
    ),
    ...group("flaw", [
      flaw &&
        finding(
          viewer.nameOf(flaw.ply, flaw.san),
          show(flaw.ply, flaw.line),
          valueBadge(flaw.value),
        ),
    ]),
    twins,
    ...group("duals", study.duals.map(choiceRow)),
    ...group("time-wasters", study.time_wasters.map(choiceRow)),
    ...group(
      "doubts",
      doubtsOf(study).map((ply) =>
        finding(viewer.nameOf(ply), show(ply, [study.line[ply]]), valueBadge("unknown")),
      ),
    ),
    ...group(
      "tries",
      study.tries.map((move) => finding(firstMove(move), show(0, move.line), ...remarksOn(move))),
    ),
    ...group(
      "variations",
      variationsOf(study).map((defence) =>
        finding(
          lineStart(defence.text, LINE_WORDS),
          show(defence.ply, defence.line),
          answersOf(defence),
        ),
      ),
    ),
    ...group(
      "set-play",
      set.defences
        .filter(({ answers }) => answers.length > 0)
        .map((defence) =>
          finding(lineStart(defence.text, LINE_WORDS), passed(defence.line), answersOf(defence)),
        ),
    ),
    ...group(
      "zugzwangs",
      study.zugzwangs.map((ply) => mainMove(ply - 1)),
    ),
  );
}
