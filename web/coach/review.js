// The review of one game, from the table or pasted.

import { fenAt } from "../board/move-list.js";
import { turnOf } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { toast } from "../common/notices.js";
import { placeKeeper, visit } from "../common/place.js";
import { recall } from "../common/preferences.js";
import { localSan, t } from "../common/text.js";
import { shareButton } from "../links/card.js";
import { ask, lookUp } from "./ask.js";
import { addOwnPuzzles } from "./deck.js";
import { graph } from "./graph.js";
import { ucisOf } from "./lines.js";
import { pasteForm, readRecord } from "./paste.js";
import { advisedRatings, ratingMenus, ratingsIn } from "./review-ratings.js";
import { addressOf, finding, nameIn, provedText, saveButton, scoreText } from "./shared.js";
import { Viewer } from "./viewer.js";

const FIRST_MS = 1500;
const DEEPER_MS = 10000;

/** @type {Record<string, string>} */
const GLYPHS = {
  losing: "??",
  "returned-win": "??",
  "missed-win": "?",
  doubtful: "?!",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  swing: "?!",
};

/** @param {ReviewedMove} [move] */
const markOf = (move) => move?.mark ?? (move?.swing ? "swing" : null);

/** @param {BetterMove} better */
const difficultyText = ({ difficulty, found, rating }) =>
  t(found < 0.01 ? "review.rarely-found" : "review.found", {
    difficulty: t(`difficulty.${difficulty}`),
    percent: Math.round(found * 100),
    rating: String(rating),
  });

class Reviewer {
  #viewer;
  #record;
  #source;
  #chosen;
  /** @type {Review | undefined} */
  #review;

  /**
   * @param {Viewer} viewer
   * @param {GameRecord} record
   * @param {{game?: string, pgn?: string}} source the part of the address that names the game
   * @param {import("./review-ratings.js").Ratings} chosen
   */
  constructor(viewer, record, source, chosen) {
    this.#chosen = chosen;
    this.#viewer = viewer;
    this.#record = record;
    this.#source = source;
    viewer.canMove = () => false;
    viewer.noteOf = (index) => {
      const mark = markOf(this.#review?.plies[index]);
      return mark && h("span", { class: "glyph", title: t(`flaw.${mark}`) }, GLYPHS[mark]);
    };
  }

  get #isChess() {
    return this.#record.variant === "chess";
  }

  get #game() {
    return this.#viewer.query(ucisOf(this.#record.line));
  }

  /**
   * @param {boolean} isDeep
   * @param {boolean} [stays] at the position shown, and does not turn to the losing move
   */
  run(isDeep, stays) {
    const viewer = this.#viewer;
    const asked = { ...this.#game, pgn: this.#record.pgn, time_ms: isDeep ? DEEPER_MS : FIRST_MS };
    viewer.setTools();
    return viewer.work({ headline: t("review.busy") }, async (signal) => {
      const chosen = this.#chosen;
      const advised = this.#source.game ? await advisedRatings(this.#source.game) : {};
      /** @type {Review} */
      const review = await ask("review", { ...asked, ...advised, ...chosen }, signal);
      this.#review = review;
      viewer.onShow = () => this.#show(review);
      viewer.keepPlace("review", () => ({
        ...this.#source,
        ...chosen,
        moves: "",
        deep: isDeep && "1",
      }));
      if (stays || review.losing_ply === null) await viewer.goTo(viewer.ply);
      else await this.#goTo(review.losing_ply + 1);
    });
  }

  /** @param {number} ply */
  #goTo = (ply) =>
    this.#viewer.follow(ucisOf(this.#record.line), Math.min(ply, this.#record.line.length));

  /** @param {number} index of a move */
  #moverOf = (index) => turnOf(fenAt(this.#record.start, this.#record.line, index));

  /** @param {AbortSignal} signal */
  #mine = async (signal) => {
    const viewer = this.#viewer;
    viewer.status.show({ headline: t("review.busy") });
    const { puzzles } = await ask("puzzles", this.#game, signal);
    addOwnPuzzles(puzzles);
    if (puzzles.length > 0) return visit(addressOf("puzzles", { source: "own" }));
    toast(t("review.no-puzzles"));
    await viewer.goTo(viewer.ply);
  };

  /** @param {Review} review */
  #summary({ losing_ply: losing, plies, ratings }) {
    if (ratings && this.#isChess)
      return t(ratings.assumed ? "review.assumed" : "review.rated", {
        white: String(ratings.white),
        black: String(ratings.black),
      });
    if (losing === null)
      return t(plies.some(({ mark }) => mark) ? "review.no-loser" : "review.clean");
    const side = this.#moverOf(losing);
    return t("review.lost-from", {
      name: nameIn(this.#record, side),
      move: this.#viewer.nameOf(losing),
    });
  }

  /** @param {Standing} standing */
  #standingText({ proved, expected, centipawns }) {
    if (proved)
      return provedText(expected === 1 ? "win" : expected === 0 ? "loss" : "draw", "white");
    return this.#review?.ratings
      ? t("review.chances", { percent: Math.round(expected * 100) })
      : t("value.guess", { score: scoreText(centipawns ?? 0) });
  }

  /**
   * @param {ReviewedMove} move one that is marked
   * @param {number} index
   */
  #waysOn(move, index) {
    const viewer = this.#viewer;
    const game = ucisOf(this.#record.line);
    /** @type {(from: number, line: string[]) => () => unknown} */
    const show = (from, line) => () => viewer.follow([...game.slice(0, from), ...line], from + 1);
    const puzzle = addressOf("puzzles", { ...viewer.query([]), fen: viewer.fen });
    const { better, before } = move;
    const engines = better
      ? "review.engine"
      : before === "win"
        ? "review.winning"
        : "review.better";
    return [
      move.after === "loss" && link(t("review.find-win"), puzzle, { class: "button primary" }),
      move.refutation?.[0] && button(t("review.why"), show(index + 1, move.refutation)),
      better &&
        button(t("review.findable", { move: localSan(better.san) }), show(index, better.line), {
          class: "primary",
        }),
      move.line?.[0] &&
        ![move.uci, better?.uci].includes(move.line[0]) &&
        button(t(engines), show(index, move.line)),
    ];
  }

  /** @param {Review} review */
  #message(review) {
    const viewer = this.#viewer;
    if (!viewer.onMainLine) return { headline: t("review.variation"), detail: t("review.step") };
    const index = viewer.ply - 1;
    const move = review.plies[index];
    const standing = this.#standingText(move?.white ?? review.white);
    if (!markOf(move))
      return { headline: move ? viewer.nameOf(index) : t("setup.start"), detail: standing };
    return {
      tone: move.mark ? "urgent" : "asking",
      headline: `${viewer.nameOf(index)}: ${t(`flaw.${markOf(move)}`)}`,
      detail: move.better ? `${standing}. ${difficultyText(move.better)}` : standing,
      buttons: this.#waysOn(move, index),
    };
  }

  /** @param {Review} review */
  #show(review) {
    const viewer = this.#viewer;
    const moments = review.plies
      .map((move) => ({ ...move, mark: markOf(move) }))
      .map(
        ({ mark, better }, index) =>
          mark &&
          finding(
            viewer.nameOf(index),
            () => this.#goTo(index + 1),
            better && h("small", {}, t(`avoid.${better.difficulty}`)),
            h(
              "span",
              {
                class:
                  this.#isChess || ["doubtful", "swing"].includes(mark) ? "opinion" : "badge bad",
              },
              t(`flaw.${mark}`),
            ),
          ),
      );
    viewer.status.show(this.#message(review));
    refill(
      viewer.panel,
      h("p", { class: "summary" }, this.#summary(review)),
      graph(review, viewer.onMainLine ? viewer.ply : -1, this.#goTo),
      review.ratings &&
        !this.#isChess &&
        h(
          "p",
          { class: "note" },
          t("review.odds", {
            white: String(review.ratings.white),
            black: String(review.ratings.black),
            percent: Math.round(review.ratings.expected * 100),
          }),
        ),
      ...moments,
      this.#isChess &&
        ratingMenus(this.#record, this.#chosen, (chosen) => {
          this.#chosen = chosen;
          this.run(false, true);
        }),
    );
    viewer.setTools(
      link(
        t("coach.analyse"),
        addressOf("analysis", { ...viewer.query(ucisOf(viewer.line)), ply: String(viewer.ply) }),
        { icon: "lens" },
      ),
      button(t("coach.deeper"), () => this.run(true), { icon: "graph" }),
      !this.#isChess &&
        button(t("coach.puzzles"), () => viewer.attempt(this.#mine), { icon: "puzzle" }),
      saveButton("review", review.pgn),
      shareButton("game", () => this.#sharedAddress()),
    );
  }

  /** A pasted game goes with its tags and notes. One from the table must not go as its id. */
  #sharedAddress() {
    const { pgn } = this.#record;
    const ply = this.#viewer.onMainLine && String(this.#viewer.ply);
    if (!this.#source.game) return addressOf("review", { pgn, ply, ...this.#chosen });
    const [white, black] = [this.#record.white, this.#record.black];
    const result = pgn.trim().split(/\s/).at(-1);
    return addressOf("replay", { ...this.#game, white, black, result, ply });
  }
}

/** @type {CoachPage} */
async function pastePage({ text, variant }, signal) {
  const keep = placeKeeper(signal);
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, t("coach.review")),
    h(
      "p",
      { class: "lead" },
      t("review.lead"),
      " ",
      h("a", { href: "#/games" }, t("review.pick")),
      " ",
      h("a", { href: addressOf("my-games") }, t("review.many")),
    ),
    pasteForm(
      t("review.go"),
      (pgn) => visit(addressOf("review", { pgn })),
      { text, variant },
      (paste) => keep(addressOf("review", paste)),
    ),
  );
}

/** @type {CoachPage} */
export async function reviewPage(asked, signal) {
  // An address of the first release points to the one game that it kept in the browser.
  const { game, pasted, pgn = pasted && recall("pasted", { pgn: "" }).pgn } = asked;
  if (!game && !pgn) return pastePage(asked, signal);
  const viewer = new Viewer(t("coach.review"), signal);
  const record = await readRecord(
    game ? await lookUp(`games/${encodeURIComponent(game)}/pgn`) : pgn,
  );
  const reviewer = new Reviewer(viewer, record, { game, pgn }, ratingsIn(asked));
  const { variant, stalemate, start, line } = record;
  viewer.growsMainLine = false;
  viewer.element.querySelector(".move-box")?.remove();
  await viewer.open({ ...asked, variant, stalemate, fen: start, moves: ucisOf(line).join(" ") });
  reviewer.run(Boolean(asked.deep), Boolean(asked.ply));
  return viewer.element;
}
