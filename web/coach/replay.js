// A game that has come in a link, to be played through.

import { COLORS } from "../common/chess.js";
import { link } from "../common/controls.js";
import { gameTitle, t, winnerOf } from "../common/text.js";
import { ask } from "./ask.js";
import { addressOf, nameIn, queryOf, saveButton, startOf } from "./shared.js";
import { Viewer } from "./viewer.js";

/**
 * @param {Viewer} viewer
 * @param {Record<string, string>} asked
 * @param {string} result
 * @returns {Promise<GameRecord>}
 */
function recordOf({ start, line }, { white = "?", black = "?" }, result) {
  const tags = { White: white, Black: black, Stalemate: start.stalemate, FEN: start.start };
  const pgn = [
    ...Object.entries(tags).map(
      ([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&").replace(/\s/g, " ")}"]`,
    ),
    ...line.map(({ san }) => san),
    result,
  ];
  return ask("record", { pgn: pgn.join("\n"), variant: start.variant });
}

/** @type {CoachPage} */
export async function replayPage(asked, signal) {
  const viewer = new Viewer(t("link.replay"), signal);
  const { white, black, ply, flip } = asked;
  const result = ["1-0", "0-1", "1/2-1/2"].includes(asked.result) ? asked.result : "*";
  viewer.canMove = () => false;
  viewer.element.querySelector(".move-box")?.remove();
  if (!(await viewer.load({ ...queryOf(asked), ply, flip }))) return viewer.element;
  const record = await recordOf(viewer, asked, result);
  const winner = winnerOf(result);
  const outcome = winner
    ? t("result.win", { name: nameIn(record, winner) })
    : t(result === "*" ? "result.unfinished" : "result.draw");
  viewer.status.show({
    headline: COLORS.map((color) => nameIn(record, color)).join(" – "),
    detail: `${gameTitle(viewer.start)} · ${outcome}`,
  });
  viewer.keepPlace("replay", () => ({ ...startOf(asked), white, black, result: asked.result }));
  viewer.onShow = () =>
    viewer.setTools(
      link(t("coach.review"), addressOf("review", { pgn: record.pgn }), { icon: "graph" }),
      link(t("coach.analyse"), addressOf("analysis", { ...queryOf(asked), ply: `${viewer.ply}` }), {
        icon: "lens",
      }),
      saveButton("game", record.pgn),
      viewer.shareButton("game"),
    );
  await viewer.goTo(viewer.ply);
  return viewer.element;
}
