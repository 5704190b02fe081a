// Requests, words and small parts that several of the club's pages use.

import { call, problemText } from "../common/api.js";
import { button, choices, field, link } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { address } from "../common/place.js";
import { t } from "../common/text.js";

const PATIENCE_MS = 15000;

/**
 * A request that counts as lost unless it is answered in time.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export const send = (method, path, body) =>
  call(path, {
    method,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });

/**
 * @param {string} page
 * @param {object} [asked]
 */
export const clubAddress = (page, asked) => address(`club/${page}`, asked);

/** @param {string} [id] */
export const tournamentPath = (id = "") => `tournaments/${encodeURIComponent(id)}`;

/** A place where a problem stays until the next try. Only one try runs at a time. */
export class Attempts {
  element = h("div", { class: "problem", role: "alert" });
  #isBusy = false;

  /** @param {() => Promise<unknown>} work */
  async run(work) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    fill(this.element);
    try {
      await work();
    } catch (error) {
      this.say(problemText(error));
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {string} text */
  say(text) {
    fill(this.element, h("p", { class: "verdict wrong" }, text));
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Calls `work` again and again, and at once when the page comes back into sight.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => unknown} work
 */
export function every(ms, signal, work) {
  if (signal.aborted) return;
  const timer = setInterval(work, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", () => document.hidden || work(), { signal });
}

/**
 * A function that says whether its value is new. Redrawing would take a button from under a finger.
 * @returns {(value: unknown) => boolean}
 */
export function changeDetector() {
  let last = "";
  return (value) => last !== (last = JSON.stringify(value));
}

let lists = 0;

/**
 * A field that offers names as one types.
 * @param {string} label
 * @param {string[]} names
 * @param {import("../common/dom.js").Attributes} [attributes]
 */
export function nameField(label, names, attributes) {
  const list = `names-${++lists}`;
  const input = h("input", {
    type: "text",
    list,
    maxlength: 40,
    autocomplete: "off",
    required: true,
    ...attributes,
  });
  const offers = h("datalist", { id: list }, ...names.map((value) => h("option", { value })));
  return { input, element: h("div", {}, field(label, input), offers) };
}

/** @param {number | null | undefined} value */
export const ratingInput = (value) =>
  h("input", { type: "number", min: 100, max: 4000, value, placeholder: t("setup.if-known") });

/**
 * @param {string} kind classes
 * @param {() => unknown} onSubmit
 * @param {Child[]} children
 */
export const form = (kind, onSubmit, ...children) =>
  h(
    "form",
    { class: kind, onsubmit: (event) => (event.preventDefault(), onSubmit()) },
    ...children,
  );

/** @param {string} label */
export const submitButton = (label) => h("button", { class: "primary" }, label);

/** @param {string} name For offering and warning only: the host says which names are the same. */
export const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** @type {(a: string, b: string) => number} */
export const alphabetically = (a, b) => a.localeCompare(b, document.documentElement.lang);

/** @param {string} name */
export const playerLink = (name) =>
  h("a", { href: clubAddress("player", { name }) }, h("bdi", {}, name));

/** @param {number} points */
export const pointsText = (points) =>
  `${Math.floor(points) || (points ? "" : 0)}${points % 1 ? "½" : ""}`;

/** @param {string} result */
export const scoreline = (result) => result.replaceAll("1/2", "½").replace("-", "–");

/**
 * @param {string} result
 * @param {Color} color
 */
export const pointsOf = (result, color) =>
  result === "1/2-1/2" ? 0.5 : Number((result === "1-0") === (color === "white"));

/** @param {Meeting} meeting */
export const oddsText = (meeting) =>
  meeting.giver
    ? t("pair.gives", { name: meeting[meeting.giver], odds: t(`gift.${meeting.odds}`) })
    : t("club.even");

/** @param {number} seconds */
export const dateText = (seconds) =>
  new Date(seconds * 1000).toLocaleDateString(document.documentElement.lang, {
    dateStyle: "medium",
  });

/** @param {TournamentTerms & {round: number}} event */
export function termsText({ system, variant, finished, round }) {
  const stage = finished
    ? t("club.finished")
    : round === 0
      ? t("club.not-begun")
      : system !== "open" && t("club.round", { round });
  return [t(`club.system.${system}`), t(`variant.${variant}`), stage].filter(Boolean).join(" · ");
}

/**
 * The heading of a page that is meant for paper.
 * @param {string} title
 * @param {string} back an address
 * @param {Child[]} more buttons
 */
export const paperHeading = (title, back, ...more) =>
  h(
    "div",
    { class: "heading" },
    h("h1", {}, title),
    link(t("club.back"), back, { icon: "back" }),
    ...more,
    button(t("club.print"), () => print(), { icon: "print", class: "primary" }),
  );

/**
 * @param {string} value
 * @param {(variant: string) => unknown} onchange
 */
export const variantChoice = (value, onchange) =>
  choices({
    legend: t("setup.game"),
    kind: "chips",
    value,
    options: ["chess", "antichess"].map((variant) => [variant, t(`variant.${variant}`)]),
    onchange,
  });
