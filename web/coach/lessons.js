// The page of one step of a lesson: its words, its board and the way on.

import { link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { t } from "../common/text.js";
import { firstGameButton, lessonAddress } from "./course.js";
import { COURSE, COURSE_LESSONS, FIRST_STEPS } from "./first-steps.js";
import { teachGame } from "./lesson-game.js";
import { teachLine } from "./lesson-line.js";
import { noteDone } from "./lesson-progress.js";
import { LESSONS } from "./lesson-steps.js";
import { addressOf } from "./shared.js";
import { Viewer } from "./viewer.js";

/** The lessons after which one knows enough for a game, and which game. */
const LEADS_TO = new Map([
  [Object.keys(COURSE.mates).at(-1), "chess"],
  [Object.keys(COURSE.antichess).at(-1), "antichess"],
]);

/**
 * @param {string} name of the lesson
 * @param {number} number of the step, from 1
 */
function onwards(name, number) {
  /** @type {(key: string, href: string) => Child} */
  const way = (key, href) => link(t(key), href, { class: "button primary" });
  if (number < LESSONS[name].length) return way("lesson.next", lessonAddress(name, number + 1));
  const variant = LEADS_TO.get(name);
  if (variant) return firstGameButton(variant);
  const place = COURSE_LESSONS.indexOf(name);
  return place < 0
    ? way("action.done", "#/coach")
    : way("lesson.next-lesson", lessonAddress(COURSE_LESSONS[place + 1], 1));
}

/** @type {CoachPage} */
export async function lessonPage(asked, signal) {
  const name = Object.hasOwn(LESSONS, asked.name) ? asked.name : "rules";
  const number = LESSONS[name][Number(asked.step) - 1] ? Number(asked.step) : 1;
  const step = LESSONS[name][number - 1];
  const title = t(`lesson.${name}`);
  const viewer = new Viewer(title, signal);
  viewer.element.classList.add("lesson");
  // A beginner reads no notation.
  viewer.element.classList.toggle("first-steps", name in FIRST_STEPS);
  if (name in FIRST_STEPS) viewer.element.querySelector(".move-box")?.remove();

  /** @type {LessonFrame} */
  const frame = {
    finish() {
      noteDone([`${name}.${number}`]);
      return onwards(name, number);
    },
    tools: [
      COURSE_LESSONS.includes(name) &&
        link(t("coach.lessons"), addressOf("learn"), { icon: "lesson" }),
    ],
  };
  await ("game" in step ? teachGame(viewer, step, frame) : teachLine(viewer, step, frame));
  refill(
    viewer.panel,
    h(
      "p",
      { class: "note" },
      h("span", { class: "narrow-only" }, `${title} · `),
      t("lesson.step", { number, count: LESSONS[name].length }),
    ),
    h("p", {}, t(`lesson.${name}.${number}`)),
  );
  const { moves = step.start.moves, ply, flip } = asked;
  viewer.keepPlace("lesson", () => ({ name, step: number }));
  await viewer.open({ ...step.start, moves, ply, flip });
  return viewer.element;
}
