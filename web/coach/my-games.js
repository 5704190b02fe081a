// From many games to training: bring them in, review them one by one, and sum them up.

import { problemText } from "../common/api.js";
import { COLORS, turnOf } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { fill, h, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { visit } from "../common/place.js";
import { localSan, t } from "../common/text.js";
import { ask, lookUp, onceIndexed, sendFile } from "./ask.js";
import { choosePlayer, chosenPlayer, loadPlayers, playerMenu } from "./players.js";
import { addLine, lineText, removeMove } from "./repertoire-moves.js";
import {
  addReviews,
  leaksAmong,
  loadReviews,
  MOST_GAMES,
  reviewKey,
  sideOf,
} from "./reviewed-games.js";
import { addressOf, failuresOf, pickFile, section } from "./shared.js";

const REVIEW_MS = 400;
const MOST_LEAKS = 8;
/** A player who is in so many of the games is taken to be the one who exported them. */
const OWN_SHARE = 0.5;

/** @typedef {import("./reviewed-games.js").Fault & {id: string}} Fault */

/** @type {Map<string, Promise<Ply[]>>} The summary is drawn again after every game. */
const linesSeen = new Map();

/** @param {string} moves from the usual start */
function lineOf(moves) {
  const known = linesSeen.get(moves);
  if (known) return known;
  const line = ask("position", { moves }).then((position) => position.line);
  line.catch(() => linesSeen.delete(moves));
  linesSeen.set(moves, line);
  return line;
}

/** @param {Fault[]} faults the same move in the same position */
async function leakCard(faults) {
  const [{ before, uci, exercise, id, ply }] = faults;
  const color = turnOf(exercise.fen);
  const [played, instead] = await Promise.all(
    [uci, exercise.line?.[0]].map((move) => lineOf(`${before} ${move}`)),
  );
  const move = localSan(instead[ply].san);
  function repair() {
    removeMove(color, exercise.fen, uci);
    addLine(color, instead);
    visit(addressOf("repertoire", { color }));
  }
  return h(
    "div",
    { class: "leak stack" },
    h("strong", {}, `${localSan(lineText(played))}??`),
    h(
      "p",
      {},
      t("leak.games", { n: faults.length }),
      " ",
      t(exercise.aim === "hold" ? "leak.opinion" : "leak.proved", { move }),
    ),
    h(
      "div",
      { class: "row" },
      button(t("leak.repair", { move }), repair, { "data-key": `repair ${before} ${uci}` }),
      link(t("coach.explorer"), addressOf("explorer", { color, moves: before })),
      link(t("review.why"), addressOf("review", { game: id, ply: String(ply + 1) })),
    ),
  );
}

/** @param {Fault[]} missed wins */
function themeRows(missed) {
  const themes = missed.flatMap(({ exercise }) => exercise.themes ?? []);
  return [...new Set(themes)]
    .map((theme) => ({ theme, count: themes.filter((each) => each === theme).length }))
    .sort((a, b) => b.count - a.count)
    .map(({ theme, count }) =>
      h(
        "a",
        { class: "button finding", href: addressOf("puzzles", { source: "mistakes", theme }) },
        h("strong", {}, t(`theme.${theme}`)),
        h("small", {}, t("my-games.times", { n: count })),
      ),
    );
}

class Batch {
  element = h("div", { class: "stack" });
  #progress = h("div");
  #controls = h("div", { class: "row" });
  #summary = h("div", { class: "stack" });
  /** @type {AbortController | undefined} While it is at work. */
  #working;
  #player;
  #games;
  #signal;

  /**
   * @param {string} player or empty, for both sides of every game
   * @param {(GameHeading & {color: Color})[]} games
   * @param {AbortSignal} signal
   */
  constructor(player, games, signal) {
    this.#player = player;
    this.#games = games
      .slice(0, player ? MOST_GAMES : MOST_GAMES / 2)
      .map(({ link: id, color }) => ({ id, colors: player ? [color] : COLORS }));
    this.#signal = signal;
    this.element.append(this.#progress, this.#controls, this.#summary);
    signal.addEventListener("abort", () => this.#working?.abort());
  }

  /** Another tab may be reviewing them too, so this is looked up afresh. */
  get #left() {
    const reviews = loadReviews();
    return this.#games.filter(({ id, colors }) =>
      colors.some((color) => reviews[reviewKey(id, color)]?.player !== this.#player),
    );
  }

  async #run() {
    const working = (this.#working = new AbortController());
    let problem = "";
    this.#drawControls();
    try {
      for (let [next] = this.#left; next && !working.signal.aborted; [next] = this.#left) {
        /** @type {GameState} */
        const game = await lookUp(`games/${next.id}`);
        const { variant, stalemate, start, history } = game;
        const query = {
          variant,
          stalemate,
          fen: start,
          moves: history.join(" "),
          time_ms: REVIEW_MS,
        };
        const review = await ask("review", query, working.signal);
        const { id } = next;
        addReviews(
          Object.fromEntries(
            next.colors.map((color) => [
              reviewKey(id, color),
              sideOf(review, game, color, this.#player),
            ]),
          ),
        );
        this.#drawProgress();
        await this.#drawSummary();
      }
    } catch (error) {
      if (!working.signal.aborted) problem = problemText(error);
    }
    if (this.#working === working) this.#working = undefined;
    this.#drawControls(problem);
  }

  async draw() {
    this.#drawControls();
    await this.#drawSummary();
  }

  #drawProgress() {
    const all = this.#games.length;
    const done = all - this.#left.length;
    fill(
      this.#progress,
      h("p", {}, t("my-games.progress", { done, n: all })),
      h("progress", { value: done, max: all, "aria-label": t("coach.review") }),
    );
  }

  /** Apart from the progress, so that the button stays under a finger while the count runs. */
  #drawControls(problem = "") {
    const left = this.#left.length;
    const start = t(left < this.#games.length ? "exercise.resume" : "my-games.review");
    this.#drawProgress();
    refill(
      this.#controls,
      this.#working
        ? button(t("my-games.pause"), () => this.#working?.abort(), {
            "data-key": "run",
            icon: "pause",
          })
        : left > 0 && button(start, () => this.#run(), { "data-key": "run", class: "primary" }),
      problem && h("p", { class: "verdict wrong", role: "alert" }, problem),
    );
  }

  async #drawSummary() {
    const reviews = loadReviews();
    const sides = this.#games.flatMap(({ id, colors }) =>
      colors.flatMap((color) => {
        const side = reviews[reviewKey(id, color)];
        return side?.player === this.#player ? { ...side, id } : [];
      }),
    );
    const faults = sides.flatMap(({ faults: own, id }) => own.map((fault) => ({ ...fault, id })));
    const missed = faults.filter(({ exercise }) => exercise.aim !== "hold");
    const swings = sides.reduce((sum, side) => sum + side.swings, 0);
    const leaks = await Promise.all(leaksAmong(faults).slice(0, MOST_LEAKS).map(leakCard));
    if (sides.length === 0 || this.#signal.aborted) return;
    refill(
      this.#summary,
      h(
        "p",
        { class: "summary" },
        t("my-games.summary", { missed: missed.length, losing: faults.length - missed.length }),
      ),
      swings > 0 && h("p", { class: "note" }, t("my-games.swings", { n: swings })),
      faults.length > 0 &&
        h(
          "div",
          { class: "row" },
          link(t("my-games.train"), addressOf("puzzles", { source: "mistakes" }), {
            icon: "puzzle",
            class: "button primary",
          }),
        ),
      ...section(t("my-games.leaks"), leaks),
      ...section(t("my-games.kinds"), themeRows(missed)),
    );
  }
}

/**
 * @param {File} file
 * @param {HTMLElement} news
 * @param {AbortSignal} signal
 */
async function importGames(file, news, signal) {
  fill(news, t("import.busy"));
  const done = await sendFile("import", file);
  const { players, games } = await loadPlayers(signal);
  if (!chosenPlayer() && players[0]?.games > games * OWN_SHARE) choosePlayer(players[0].name);
  fill(
    news,
    h("p", { class: "verdict" }, t("import.added", { n: done.imported })),
    done.known > 0 && h("p", {}, t("import.known", { n: done.known })),
    ...failuresOf(done),
  );
}

/** @type {CoachPage} */
export async function myGamesPage(_, signal) {
  const news = h("div", { class: "stack", role: "status" });
  const body = h("div", { class: "stack" });
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());
  async function show() {
    shown.abort();
    const own = (shown = new AbortController()).signal;
    const player = chosenPlayer();
    const players = await loadPlayers(own);
    /** @type {{games: (GameHeading & {color: Color})[], indexing: boolean}} */
    const { games } = await onceIndexed(() => ask("explore/games", { player }, own), own);
    const batch = new Batch(player, games, own);
    await batch.draw();
    if (own.aborted) return;
    refill(
      body,
      players.games > 0 && playerMenu(players, player, () => show().catch(report)),
      games.length > 0 ? batch.element : h("p", {}, t("my-games.none")),
    );
  }
  /** @param {File} file */
  const bring = (file) =>
    importGames(file, news, signal)
      .then(show)
      .catch((error) => fill(news, h("p", { class: "verdict wrong" }, problemText(error))));
  const [{ host }] = await Promise.all([lookUp("table"), show()]);
  return h(
    "div",
    { class: "page narrow workbench" },
    h("h1", {}, t("coach.my-games")),
    h("p", { class: "lead" }, t("my-games.lead")),
    host &&
      h(
        "div",
        { class: "row" },
        button(t("import.title"), () => pickFile(bring), { icon: "upload" }),
      ),
    news,
    body,
  );
}
