// The parts of the set-up form. Each shows the plan as it stands, and reports changes to it.

import { editPosition } from "../board/editor.js";
import { piecePicture } from "../board/pictures.js";
import { STALEMATES, START, VARIANTS } from "../common/chess.js";
import { button, choices, field, menu } from "../common/controls.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/text.js";
import { reachWarning } from "../links/card.js";
import { openLinkButton } from "../links/page.js";
import { oddsChoice } from "./odds.js";
import { handicapOf, isLeftToTable, oddsOf, randomShuffle, rulesOf, shownNames } from "./plan.js";

/**
 * @typedef {object} Form
 * @property {import("./plan.js").Plan} plan
 * @property {TableInfo} table
 * @property {(changes: Partial<import("./plan.js").Plan>) => void} change
 * @property {() => string} shownFen
 * @property {HTMLElement} difficulty says what the table has chosen
 */

/** @type {Record<string, string>} */
const EMBLEMS = {
  antichess: "wp",
  chess: "wn",
  takeme: "wb",
  giveaway: "wr",
  suicide: "wq",
  codrus: "wk",
};
const LEVELS = Array.from({ length: 10 }, (_, index) => String(index + 1));
const CLOCKS = ["3+2", "5+3", "10+5", "30+0"];

/** @param {Form} form */
export const gameSection = ({ plan, change }) => [
  choices({
    legend: t("setup.game"),
    kind: "cards games",
    value: plan.variant,
    options: VARIANTS.map((variant) => [
      variant,
      piecePicture(EMBLEMS[variant]),
      h("strong", {}, t(`variant.${variant}`)),
      h("small", {}, t(`motto.${variant}`)),
    ]),
    onchange: (variant) =>
      change({
        variant,
        stalemate: "",
        start: plan.start === "custom" && plan.isEdited ? "custom" : "usual",
      }),
  }),
];

/** @param {Form} form */
export function oddsSection({ plan, table, change }) {
  const odds = oddsOf(plan);
  const ladder = table.ladders[plan.variant] ?? [];
  if (!odds || ladder.length < 2) return [];
  /** @param {{odds?: string, giver?: number}} changes */
  function onchange({ odds: picked, giver = plan.giver }) {
    handicapOf(plan).odds = picked ?? odds ?? "";
    change({ giver });
  }
  const others = plan.opponent === "computer" ? ["auto"] : [];
  const [rungs, giver] = oddsChoice(
    ladder,
    { odds, giver: plan.giver },
    shownNames(plan),
    onchange,
    others,
  );
  return [
    rungs,
    plan.variant !== "chess" && h("p", { class: "note" }, t("rules.head-start")),
    giver,
  ];
}

/** @param {Form} form */
export function opponentSection({ plan, table, change, difficulty }) {
  const kinds = /** @type {const} */ (["computer", "together", "facing", "apart", "link"]);
  return [
    choices({
      legend: t("setup.opponent"),
      kind: "cards opponents",
      value: plan.opponent,
      options: kinds.map((kind) => [kind, icon(kind), t(`opponent.${kind}`)]),
      onchange: (opponent) => change({ opponent }),
    }),
    plan.opponent === "apart" && !table.lan && h("p", { class: "note" }, t("setup.needs-lan")),
    ...(plan.opponent === "link"
      ? [
          h("p", { class: "note" }, t("link.about")),
          reachWarning(table),
          h("div", { class: "row" }, openLinkButton()),
        ]
      : []),
    plan.opponent === "computer" &&
      choices({
        legend: t("setup.level"),
        kind: "chips levels",
        value: String(plan.level),
        options: ["auto", ...LEVELS].map((level) => [
          level,
          level === "auto" ? t("setup.auto-level") : level,
        ]),
        onchange: (level) => change({ level: level === "auto" ? level : Number(level) }),
      }),
    plan.opponent === "computer" && h("p", { class: "note" }, t("setup.levels")),
    isLeftToTable(plan) && difficulty,
  ];
}

/** @param {Form} form */
export const colorSection = ({ plan, change }) => [
  choices({
    legend: t("setup.color"),
    kind: "chips",
    value: plan.color,
    options: [
      ["white", h("span", { class: "disc white" }), t("white")],
      ["black", h("span", { class: "disc black" }), t("black")],
      ["random", h("span", { class: "disc either" }), t("setup.random")],
    ],
    onchange: (color) => change({ color }),
  }),
];

/**
 * @param {Form} form
 * @param {string} name
 * @param {number} player
 */
function clockFields({ plan }, name, player) {
  /**
   * @param {"minutes" | "increment"} part
   * @param {number} max
   */
  const number = (part, max) =>
    field(
      t(`setup.${part}`),
      h("input", {
        type: "number",
        min: 0,
        max,
        step: part === "minutes" ? "any" : 1,
        value: plan.clocks[player][part],
        oninput: (event) => (plan.clocks[player][part] = Number(event.target.value)),
      }),
    );
  return h(
    "fieldset",
    { class: "minor" },
    h("legend", {}, name),
    h("div", { class: "halves" }, number("minutes", 1440), number("increment", 3600)),
  );
}

/** @param {Form} form */
export function clockSection(form) {
  const { plan, change } = form;
  if (plan.opponent === "link") return [];
  const isCustom = plan.clock === "custom";
  return [
    choices({
      legend: t("setup.clock"),
      kind: "chips",
      value: plan.clock,
      options: ["none", ...CLOCKS, "custom"].map((clock) => [
        clock,
        CLOCKS.includes(clock) ? clock.replace("+", " + ") : t(`clock.${clock}`),
      ]),
      onchange: (clock) => change({ clock }),
    }),
    isCustom &&
      h(
        "div",
        { class: "halves" },
        ...shownNames(plan).map((name, player) => clockFields(form, name, player)),
      ),
    isCustom && h("p", { class: "note" }, t("setup.no-clock")),
  ];
}

/** @param {Form} form */
export function startSection({ plan, change, shownFen }) {
  const isChess = plan.variant === "chess";
  async function edit() {
    const fen = await editPosition(rulesOf(plan), plan.fen);
    change(fen ? { start: "custom", fen, isEdited: true } : {});
  }
  const shuffle = () => change({ start: "shuffled", shuffle: randomShuffle() });
  const starts = isChess ? ["usual", "custom"] : ["usual", "shuffled", "custom"];
  return [
    choices({
      legend: t("setup.start"),
      kind: "chips",
      value: plan.start,
      options: starts.map((start) => [start, t(`start.${start}`)]),
      onchange: (start) =>
        start === "shuffled"
          ? shuffle()
          : change({ start, fen: plan.isEdited ? plan.fen : shownFen() || START }),
    }),
    plan.start === "custom" && button(t("editor.title"), edit, { icon: "edit" }),
    plan.start === "shuffled" &&
      h(
        "div",
        { class: "row" },
        button(t("setup.shuffle"), shuffle, { icon: "shuffle" }),
        h("span", { class: "note" }, t("setup.shuffled", { number: plan.shuffle })),
      ),
    !isChess &&
      menu(
        t("setup.stalemate"),
        plan.stalemate || (plan.variant === "suicide" ? "fewer" : "win"),
        STALEMATES.map((rule) => [rule, t(`stalemate.${rule}`)]),
        (stalemate) => change({ stalemate }),
      ),
  ];
}
