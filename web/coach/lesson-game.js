// A step of a lesson that White plays out: a small game, or a mate against the best defence.

import { fenAt } from "../board/move-list.js";
import { turnOf } from "../common/chess.js";
import { button } from "../common/controls.js";
import { playSound } from "../common/sounds.js";
import { t, winnerOf } from "../common/text.js";
import { ask } from "./ask.js";
import { beat } from "./exercise.js";
import { movesIn } from "./lines.js";

const SEEDS = 1e9;

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {GameStep} step
 * @param {LessonFrame} frame
 */
export async function teachGame(viewer, { game, start, stars, guided }, { finish, tools }) {
  /** @type {(fields: object, signal?: AbortSignal) => Promise<SmallGame>} */
  const askSmall = (fields, signal) => ask("small-game", { ...fields, game, stars }, signal);
  const fewest = game === "collect" ? (await askSmall(start)).fewest : null;
  const isLatest = () => viewer.ply === viewer.line.length;

  /**
   * @param {"best" | "gentle"} choose
   * @param {AbortSignal} signal
   * @returns {Promise<string | null>}
   */
  async function moveFor(choose, signal) {
    const asked = { ...viewer.query(), choose, seed: Math.floor(Math.random() * SEEDS) };
    const found = game === "mate" ? ask("quick-move", asked, signal) : askSmall(asked, signal);
    return (await found).move;
  }

  function takeBack() {
    const movers = viewer.line.map((_, ply) => turnOf(fenAt(viewer.start.start, viewer.line, ply)));
    return viewer.cutTo(Math.max(0, movers.lastIndexOf("white")));
  }

  /** @param {AbortSignal} signal */
  async function hint(signal) {
    const move = await moveFor("best", signal);
    if (signal.aborted) return;
    viewer.point(move);
    const words = move ? t("exercise.hint", { move: viewer.sanOf(move) }) : t("lesson.no-hint");
    viewer.status.show({ headline: t("status.your-move"), detail: words });
  }

  /** @param {Position} position */
  function showEnd({ result, reason }) {
    const again = button(t("coach.again"), () => viewer.cutTo(0));
    if (winnerOf(result) !== "white")
      return viewer.status.show({
        tone: "asking",
        headline: t(`lesson.fault.${reason}`),
        buttons: [again],
      });
    const isRoundabout = fewest !== null && viewer.ply > fewest;
    playSound("end");
    viewer.status.show({
      tone: "over",
      headline: t("lesson.well-done"),
      detail: isRoundabout ? t("lesson.fewest", { moves: viewer.ply, fewest }) : "",
      buttons: [isRoundabout && again, finish()],
    });
  }

  if (game !== "mate") viewer.describe = askSmall;
  viewer.stars = movesIn(stars);
  viewer.canMove = () => isLatest() && viewer.position?.turn === "white";
  viewer.onShow = async (position, signal) => {
    if (!isLatest()) return viewer.showEarlier();
    if (position.result !== "*") return showEnd(position);
    if (position.turn === "white") {
      const detail = guided && viewer.ply === 0 ? t("lesson.how") : "";
      viewer.status.show({ headline: t("status.your-move"), detail });
      return guided && viewer.point(/** @type {SmallGame} */ (position).move);
    }
    viewer.status.show({ headline: t("exercise.wait") });
    const [reply] = await Promise.all([moveFor("gentle", signal), beat()]);
    if (reply && !signal.aborted) await viewer.play([reply]);
  };
  const canHint = () => viewer.canMove() && viewer.position?.result === "*";
  viewer.setTools(
    button(t("action.hint"), () => canHint() && viewer.attempt(hint), { icon: "hint" }),
    button(t("action.takeback"), takeBack, { icon: "takeback" }),
    ...tools,
  );
}
