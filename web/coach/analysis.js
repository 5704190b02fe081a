// The analysis board. Each round of thinking is a request, twice as long as the one before.

import { editPosition } from "../board/editor.js";
import { placement } from "../common/chess.js";
import { button } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { dialog } from "../common/notices.js";
import { visit } from "../common/place.js";
import { gameTitle, localSan, t } from "../common/text.js";
import { playOnFrom } from "../setup/plan.js";
import { ask } from "./ask.js";
import { ucisOf } from "./lines.js";
import { pasteForm, readRecord } from "./paste.js";
import { valueOf } from "./proving.js";
import {
  addressOf,
  endText,
  finding,
  provedText,
  rankOf,
  scoreText,
  startOf,
  valueBadge,
} from "./shared.js";
import { Viewer } from "./viewer.js";

const ROUNDS_MS = [150, 300, 600, 1200, 2000, 2000, 2000, 2000];

const TABLE_MEN = 4;

/**
 * @param {number} dtz
 * @param {number | null} [dtm]
 */
const endingText = (dtz, dtm) =>
  dtm
    ? t("analysis.dtm", { n: Math.abs(dtm), dtz: Math.abs(dtz) })
    : t("analysis.dtz", { n: Math.abs(dtz) });

/**
 * @param {Viewer} viewer
 * @param {Analysis} analysis
 * @param {Color} turn
 */
function showFindings(viewer, { lines, moves }, turn) {
  /** @param {string[]} line */
  const play = (line) => () => viewer.play(line, 1);
  const sign = turn === "white" ? 1 : -1;
  const facts = [...(moves ?? [])].sort(
    (a, b) => rankOf(a.value) - rankOf(b.value) || (a.dtm ?? a.dtz ?? 0) - (b.dtm ?? b.dtz ?? 0),
  );
  refill(
    viewer.panel,
    lines.length > 0 && h("h2", {}, t("analysis.engine", { depth: lines[0].depth })),
    ...lines.map(({ score, line, san }) =>
      h(
        "button",
        { class: "finding line", "data-key": line[0], onclick: play(line) },
        h("span", { class: "opinion" }, scoreText(sign * score)),
        h("span", {}, localSan(san)),
      ),
    ),
    moves &&
      h(
        "h2",
        {},
        t("analysis.solver", {
          settled: moves.filter(({ value }) => value !== "unknown").length,
          n: moves.length,
        }),
      ),
    ...facts.map(({ uci, san, value, dtz, dtm, proof_size: size }) =>
      finding(
        localSan(san),
        play([uci]),
        h("small", {}, dtz ? endingText(dtz, dtm) : size ? t("book.size", { n: size }) : ""),
        valueBadge(value),
      ),
    ),
  );
  viewer.point(...(facts[0]?.value === "win" ? [facts[0].uci] : lines.map(({ line }) => line[0])));
}

/**
 * Adds the distances to the end, which may have to be built. The page can do without them.
 * @param {Viewer} viewer
 * @param {Analysis} analysis
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function measure(viewer, { lines, moves }, { fen, turn }, signal) {
  if (!moves?.some(({ dtz }) => dtz) || placement(fen).size > TABLE_MEN) return;
  /** @type {EndingProbe | undefined} */
  const probe = await ask("tables/probe", viewer.query(), signal).catch(() => undefined);
  if (probe && !signal.aborted) showFindings(viewer, { lines, moves: probe.moves }, turn);
}

/**
 * @param {Viewer} viewer
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function think(viewer, position, signal) {
  if (position.result !== "*")
    return viewer.status.show({ tone: "over", headline: endText(position) });
  let headline = t("status.to-move", { name: t(position.turn) });
  for (const milliseconds of ROUNDS_MS) {
    viewer.status.show({ headline, detail: t("analysis.thinking") });
    /** @type {Analysis} */
    const analysis = await ask("analysis", { ...viewer.query(), time_ms: milliseconds }, signal);
    showFindings(viewer, analysis, position.turn);
    if (!analysis.moves) continue;
    headline = provedText(valueOf(analysis.moves), position.turn);
    if (analysis.moves.some(({ value }) => value === "unknown")) continue;
    viewer.status.show({ tone: "over", headline });
    return measure(viewer, analysis, position, signal);
  }
  viewer.status.show({
    headline,
    buttons: [button(t("coach.deeper"), () => viewer.goTo(viewer.ply))],
  });
}

/** @param {Query} query */
const analyse = (query) => visit(addressOf("analysis", query));

/** @param {Viewer} viewer */
function paste(viewer) {
  /** @param {string} pgn */
  async function open(pgn) {
    const { variant, stalemate, start, line } = await readRecord(pgn);
    analyse({ variant, stalemate, fen: start, moves: ucisOf(line).join(" ") });
  }
  const earlier = { variant: viewer.start.variant === "antichess" ? "" : viewer.start.variant };
  return dialog(
    t("analysis.paste"),
    () => [pasteForm(t("coach.analyse"), open, earlier)],
    "steady",
  );
}

/** @param {Viewer} viewer */
async function edit(viewer) {
  const { variant, stalemate } = viewer.start;
  const fen = await editPosition({ variant, stalemate }, viewer.fen);
  if (fen) analyse({ variant, stalemate, fen });
}

/** @type {CoachPage} */
export async function analysisPage(asked, signal) {
  const viewer = new Viewer(t("coach.analysis"), signal);
  // A game that was brought here stays as it was played.
  viewer.growsMainLine = !asked.moves || Boolean(asked.grows);
  viewer.keepPlace("analysis", ({ moves }) => ({
    ...startOf(asked),
    grows: moves && viewer.growsMainLine && "1",
  }));
  viewer.onLeave = () => refill(viewer.panel);
  viewer.onShow = (position, leaving) => think(viewer, position, leaving);
  viewer.setTools(
    button(t("analysis.paste"), () => paste(viewer), { icon: "upload" }),
    button(t("nav.play"), () => playOnFrom(viewer.start, viewer.fen), { icon: "forward" }),
    button(t("analysis.edit"), () => edit(viewer), { icon: "edit" }),
    viewer.shareButton("position"),
  );
  await viewer.open(asked);
  viewer.heading.append(` · ${gameTitle(viewer.start)}`);
  return viewer.element;
}
