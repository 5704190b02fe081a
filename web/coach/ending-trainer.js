// Winning or holding a random position of an ending against the most stubborn play, and a course.

import { piecePicture } from "../board/pictures.js";
import { START } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { placeKeeper, visit } from "../common/place.js";
import { t } from "../common/text.js";
import { armyMenus, classIn, className } from "./armies.js";
import { ask, askWhileBuilding } from "./ask.js";
import { Exercise } from "./exercise.js";
import { doneSteps, noteDone } from "./lesson-progress.js";
import { addressOf } from "./shared.js";
import { Viewer } from "./viewer.js";

const HOLDING_MOVES = 10;

/** From one against one upward. Each has words as `ending.CLASS`. */
export const COURSE = [
  { class: "RvN", aim: "win" },
  { class: "QvK", aim: "win" },
  { class: "KvK", aim: "hold" },
  { class: "KvN", aim: "win" },
  { class: "RvK", aim: "win" },
  { class: "PvP", aim: "win" },
  { class: "KvKK", aim: "hold" },
  { class: "KvBN", aim: "win" },
  { class: "BBvK", aim: "win" },
  { class: "KKKvK", aim: "win" },
];

/** @typedef {{class: string, aim: string}} Task */

/** @param {Task} task */
const stepOf = (task) => `ending-${task.class}-${task.aim}`;

/** @param {Task} task */
function tile(task) {
  const [own, other] = task.class.split("v");
  const isDone = doneSteps().includes(stepOf(task));
  const men = [
    ...[...own].map((letter) => `w${letter}`),
    ...[...other].map((letter) => `b${letter}`),
  ];
  return h(
    "a",
    { href: addressOf("ending", task), class: isDone ? "done" : "" },
    h("div", { class: "armies" }, ...men.map((man) => piecePicture(man.toLowerCase()))),
    `${className(task.class)}: ${t(`ending.${task.aim}`)}`,
    h(
      "span",
      isDone ? { role: "img", "aria-label": t("exercise.solved") } : {},
      isDone && icon("tick"),
    ),
  );
}

/** @type {CoachPage} */
export async function endingCoursePage(asked, signal) {
  const keep = placeKeeper(signal);
  const own = h("div", { class: "stack" });
  /** @param {string} name */
  function choose(name) {
    keep(addressOf("endings", { class: name }));
    refill(
      own,
      armyMenus(name, choose),
      h(
        "div",
        { class: "row" },
        link(t("ending.to-win"), addressOf("ending", { class: name, aim: "win" }), {
          class: "button primary",
        }),
        link(t("ending.to-hold"), addressOf("ending", { class: name, aim: "hold" })),
        link(t("coach.statistics"), addressOf("statistics", { class: name })),
      ),
    );
  }
  choose(classIn(asked.class));
  return h(
    "div",
    { class: "page workbench" },
    h("h1", {}, t("coach.endings")),
    h("p", { class: "lead" }, t("endings.lead")),
    h("div", { class: "tiles" }, ...COURSE.map(tile)),
    h("h2", {}, t("endings.own")),
    own,
  );
}

/**
 * @param {Viewer} viewer
 * @param {Task} task
 */
function begin(viewer, task) {
  const place = COURSE.findIndex((step) => stepOf(step) === stepOf(task));
  const next = place >= 0 && COURSE[place + 1];
  const another = (/** @type {string} */ kind) =>
    button(t("ending.another"), () => visit(addressOf("ending", task)), {
      class: kind,
      icon: "shuffle",
    });
  const exercise = new Exercise(viewer, {
    hero: "white",
    holds: task.aim === "hold" ? HOLDING_MOVES : undefined,
    reply: async (signal) => (await ask("tables/probe", viewer.query(), signal)).stubborn,
    onSolved: () => place >= 0 && noteDone([stepOf(task)]),
    atEnd: () => [
      next && link(t("ending.next"), addressOf("ending", next), { class: "button primary" }),
      another(next ? "" : "primary"),
    ],
  });
  viewer.setTools(
    exercise.hintButton(),
    another(""),
    link(t("coach.endings"), addressOf("endings"), { icon: "target" }),
  );
  refill(
    viewer.panel,
    place >= 0 && h("p", {}, t(`ending.${task.class}`)),
    h("p", { class: "note" }, t(`ending.about-${task.aim}`, { moves: HOLDING_MOVES })),
  );
}

/** @type {CoachPage} */
export async function endingPage(asked, signal) {
  const task = { class: classIn(asked.class), aim: asked.aim === "hold" ? "hold" : "win" };
  const viewer = new Viewer(className(task.class), signal);
  viewer.canMove = () => false;
  await viewer.open(asked.fen ? asked : { fen: START });
  viewer.work({ headline: t("exercise.wait"), detail: t("study.tables") }, async () => {
    const seed = Math.floor(Math.random() * 2 ** 31);
    const { fen } = await (asked.fen
      ? askWhileBuilding("tables/probe", { fen: asked.fen }, signal)
      : askWhileBuilding("tables/exercise", { ...task, seed }, signal));
    if (!fen) {
      viewer.onShow = () =>
        viewer.status.show({
          headline: t(`ending.none-${task.aim}`),
          buttons: [link(t("coach.endings"), addressOf("endings", { class: task.class }))],
        });
      return viewer.goTo(0);
    }
    if (!(await viewer.load({ ...asked, fen }))) return;
    viewer.keepPlace("ending", () => ({ ...task, fen }));
    begin(viewer, task);
    await viewer.goTo(viewer.ply);
  });
  return viewer.element;
}
