import { turnOf } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { t } from "../common/text.js";
import { ask } from "./ask.js";
import { beat } from "./exercise.js";
import { LESSONS } from "./lesson-steps.js";
import { beginsWith, ucisOf } from "./lines.js";
import { addressOf } from "./shared.js";
import { Viewer } from "./viewer.js";

/**
 * @param {string} name of the lesson
 * @param {number} number of the step, from 1
 */
const onwards = (name, number) =>
  number < LESSONS[name].length
    ? link(t("lesson.next"), addressOf("lesson", { name, step: number + 1 }), {
        class: "button primary",
      })
    : link(t("action.done"), "#/coach", { class: "button primary" });

/**
 * Lets the learner follow any of `lines`, and makes the replies.
 * @param {Viewer} viewer
 * @param {Ply[][]} lines each from the start
 * @param {{hero: Color, guided?: boolean, atEnd: Child}} lesson
 */
function teach(viewer, lines, { hero, guided, atEnd }) {
  /** @param {string[]} more */
  const lineWith = (...more) =>
    lines.find((line) => beginsWith(line, [...ucisOf(viewer.line), ...more]));
  const expected = () => lineWith()?.[viewer.ply]?.uci;
  const isLatest = () => viewer.ply === viewer.line.length;
  viewer.flipped = hero === "black";
  viewer.canMove = () => isLatest() && viewer.position?.turn === hero && Boolean(expected());
  viewer.onMove = async (uci) =>
    lineWith(uci)
      ? viewer.play([uci])
      : viewer.status.show({ tone: "asking", headline: t("lesson.other") });
  viewer.onShow = async ({ turn }, signal) => {
    if (!isLatest()) return viewer.showEarlier();
    const move = expected();
    if (!move)
      return viewer.status.show({
        tone: "over",
        headline: t("lesson.well-done"),
        buttons: [atEnd],
      });
    viewer.status.show({ headline: t(turn === hero ? "status.your-move" : "exercise.right") });
    if (turn === hero) return viewer.point(guided ? move : null);
    await beat();
    if (!signal.aborted) await viewer.play([move]);
  };
  function hint() {
    const move = expected();
    if (!move || !viewer.canMove()) return;
    viewer.point(move);
    viewer.status.show({
      headline: t("status.your-move"),
      detail: t("exercise.hint", { move: viewer.sanOf(move) }),
    });
  }
  viewer.setTools(button(t("action.hint"), hint, { icon: "hint" }));
}

/** @type {CoachPage} */
export async function lessonPage(asked, signal) {
  const name = Object.hasOwn(LESSONS, asked.name) ? asked.name : "rules";
  const number = LESSONS[name][Number(asked.step) - 1] ? Number(asked.step) : 1;
  const { start, lines, guided } = LESSONS[name][number - 1];
  /** @type {PositionWithLine[]} */
  const [{ fen }, ...ends] = await Promise.all(
    ["", ...lines].map((line) =>
      ask("position", { ...start, moves: `${start.moves ?? ""} ${line}` }),
    ),
  );
  const viewer = new Viewer(t(`lesson.${name}`), signal);
  viewer.element.classList.add("lesson");
  teach(
    viewer,
    ends.map(({ line }) => line),
    { hero: turnOf(fen), guided, atEnd: onwards(name, number) },
  );
  refill(
    viewer.panel,
    h("p", { class: "note" }, t("lesson.step", { number, count: LESSONS[name].length })),
    h("p", {}, t(`lesson.${name}.${number}`)),
  );
  const { moves = start.moves, ply, flip } = asked;
  viewer.keepPlace("lesson", () => ({ name, step: number }));
  await viewer.open({ ...start, moves, ply, flip });
  return viewer.element;
}
