// The beginner's course: its lessons, how far each has come, and the first game that they lead to.

import { piecePicture } from "../board/pictures.js";
import { post } from "../common/api.js";
import { button, link } from "../common/controls.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { report } from "../common/notices.js";
import { t } from "../common/text.js";
import { keepSeats } from "../game/seats.js";
import { COURSE, COURSE_LESSONS } from "./first-steps.js";
import { doneSteps } from "./lesson-progress.js";
import { LESSONS } from "./lesson-steps.js";
import { addressOf } from "./shared.js";

/**
 * @param {string} name
 * @param {number} step from 1
 */
export const lessonAddress = (name, step) => addressOf("lesson", { name, step });

/**
 * Begins a game against the gentlest level, which in chess also gives its queen.
 * @param {string} variant
 */
export function firstGameButton(variant, label = t("learn.play")) {
  async function begin() {
    element.disabled = true;
    try {
      const { id, seats } = await post("games", {
        ...(variant === "chess" ? { odds: "queen", giver: "black" } : { variant }),
        seating: "together",
        white: { kind: "human", hints: true },
        black: { kind: "computer", level: 1 },
      });
      keepSeats(id, { held: seats, near: "white" });
      location.hash = `#/game/${id}`;
    } catch (error) {
      element.disabled = false;
      report(error);
    }
  }
  const element = button(label, begin, { class: "primary" });
  return element;
}

/** @type {CoachPage} */
export async function coursePage() {
  const done = new Set(doneSteps());
  /** @param {string} name */
  const progressOf = (name) => LESSONS[name].map((_, index) => done.has(`${name}.${index + 1}`));
  /** @param {string} name its first step that is not done, or else its first */
  const resume = (name) => lessonAddress(name, progressOf(name).indexOf(false) + 1 || 1);

  /** @param {[string, string]} lesson its name and its piece */
  function tile([name, piece]) {
    const steps = progressOf(name);
    const counts = { done: steps.filter(Boolean).length, count: steps.length };
    return h(
      "a",
      { href: resume(name), class: steps.every(Boolean) && "done" },
      piecePicture(piece),
      h("strong", {}, t(`lesson.${name}`)),
      h(
        "span",
        { role: "img", "aria-label": t("learn.progress", counts) },
        ...steps.map((isDone) => (isDone ? icon("tick") : h("i"))),
      ),
    );
  }

  const next = COURSE_LESSONS.find((name) => progressOf(name).includes(false));
  const isBegun = COURSE_LESSONS.some((name) => progressOf(name).includes(true));
  return h(
    "div",
    { class: "page" },
    h("h1", {}, t("learn")),
    h("p", { class: "lead" }, t(next ? "learn.about" : "learn.all-done")),
    next &&
      h(
        "div",
        { class: "row" },
        link(
          isBegun ? t("learn.go-on", { lesson: t(`lesson.${next}`) }) : t("learn.begin"),
          resume(next),
          { class: "button primary large" },
        ),
      ),
    ...Object.entries(COURSE).map(([chapter, lessons]) =>
      h(
        "section",
        { class: "stack" },
        h("h2", {}, t(`learn.${chapter}`)),
        h("div", { class: "tiles" }, ...Object.entries(lessons).map(tile)),
      ),
    ),
    h(
      "section",
      { class: "stack" },
      h("h2", {}, t("learn.first-game")),
      h("p", {}, t("learn.first-game.about")),
      h(
        "div",
        { class: "row" },
        firstGameButton("chess", t("learn.play-chess")),
        firstGameButton("antichess", t("learn.play-antichess")),
      ),
    ),
  );
}
