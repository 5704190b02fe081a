// A step of a lesson in which the learner follows one of the lines that it accepts.

import { turnOf } from "../common/chess.js";
import { button } from "../common/controls.js";
import { playSound } from "../common/sounds.js";
import { t } from "../common/text.js";
import { ask } from "./ask.js";
import { beat } from "./exercise.js";
import { beginsWith, ucisOf } from "./lines.js";

/**
 * Why a move misses the aim: the end of a text's key, and the replies that show it.
 * @param {LineStep["aim"]} aim
 * @param {Ply} move
 * @param {Position} after
 * @returns {[string, NamedMove[]]}
 */
function faultOf(aim, move, { reason, check, moves }) {
  if (reason) return [reason, []];
  if (aim === "mate" && check) return ["escapes", moves];
  if (aim === "mate" || aim === "check") return ["no-check", []];
  if (aim === "stalemate") return ["can-move", moves];
  const takers = moves.filter(({ uci }) => uci.slice(2, 4) === move.uci.slice(2, 4));
  return takers.length > 0 ? ["taken", takers] : [`not-${aim}`, []];
}

/**
 * Lets the learner follow any of the step's lines, and makes the replies.
 * @param {import("./viewer.js").Viewer} viewer
 * @param {LineStep} step
 * @param {LessonFrame} frame
 */
export async function teachLine(viewer, step, { finish, tools }) {
  const { start, aim, guided } = step;
  /** @type {PositionWithLine[]} */
  const [opening, ...ends] = await Promise.all(
    ["", ...step.lines].map((line) =>
      ask("position", { ...start, moves: `${start.moves ?? ""} ${line}` }),
    ),
  );
  const hero = step.hero ?? turnOf(opening.fen);
  const given = opening.line.length;
  /** @param {string[]} more */
  const lineWith = (...more) =>
    ends.find(({ line }) => beginsWith(line, [...ucisOf(viewer.line), ...more]))?.line;
  const expected = () => lineWith()?.[viewer.ply]?.uci;
  const isLatest = () => viewer.ply === viewer.line.length;

  /** @param {Position} position after a move that is in no line */
  function showFault(position) {
    const [fault, replies] = faultOf(aim, viewer.line[viewer.ply - 1], position);
    viewer.point(...ucisOf(replies));
    viewer.status.show({
      tone: "asking",
      headline: t(aim ? `lesson.fault.${fault}` : "lesson.other"),
      buttons: [button(t("coach.retry"), () => viewer.cutTo(given), { class: "primary" })],
    });
  }

  viewer.flipped = hero === "black";
  viewer.canMove = () => isLatest() && viewer.position?.turn === hero && Boolean(expected());
  viewer.onMove = async (uci) =>
    aim || lineWith(uci)
      ? viewer.play([uci])
      : viewer.status.show({ tone: "asking", headline: t("lesson.other") });
  viewer.onShow = async (position, signal) => {
    if (!isLatest()) return viewer.showEarlier();
    if (!lineWith()) return showFault(position);
    const move = expected();
    if (!move) {
      playSound("end");
      const headline = t("lesson.well-done");
      return viewer.status.show({ tone: "over", headline, buttons: [finish()] });
    }
    if (position.turn === hero) {
      viewer.status.show({ headline: t("status.your-move") });
      return viewer.point(guided ? move : null);
    }
    const isOpening = viewer.ply === given;
    viewer.status.show({ headline: t(isOpening ? "lesson.watch" : "exercise.right") });
    await beat();
    if (isOpening) await beat();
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
  viewer.setTools(button(t("action.hint"), hint, { icon: "hint" }), ...tools);
}
