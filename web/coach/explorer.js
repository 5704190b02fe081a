// The explorer of the stored games, where the repertoire's moves are chosen too.

import { COLORS } from "../common/chess.js";
import { iconButton, link, menu } from "../common/controls.js";
import { h, refill } from "../common/dom.js";
import { localSan, t } from "../common/text.js";
import { ask, onceIndexed } from "./ask.js";
import { chosenPlayer, gameLink, loadPlayers, playerMenu } from "./players.js";
import { meritOf, prove, standingOf } from "./proving.js";
import { addLine, branchesAt, noteFindings, removeMove } from "./repertoire-moves.js";
import { addressOf, endText, finding, isUsualStart, section, startOf } from "./shared.js";
import { Viewer } from "./viewer.js";

const GAMES_LINKED = 8;

/**
 * The games of a move as a bar of White's wins, the draws and Black's wins, with the mover's score.
 * @param {ExploredMove} move
 * @param {Color} turn
 */
function tallyOf(move, turn) {
  const { games, white, draws, black } = move;
  const ended = white + draws + black;
  const bar = h(
    "span",
    { class: "results", role: "img", "aria-label": t("explorer.results", { white, draws, black }) },
    ...[white, draws, black].map((count) => {
      const part = h("i");
      part.style.flexGrow = String(count);
      return part;
    }),
  );
  const percent =
    ended > 0 &&
    t("explorer.score", { percent: Math.round((100 * (move[turn] + draws / 2)) / ended) });
  return h(
    "span",
    { class: "tally" },
    h("small", {}, [t("explorer.games", { n: games }), percent].filter(Boolean).join(" · ")),
    bar,
  );
}

class Explorer {
  /** @type {ExploredMove[]} */
  #played = [];
  /** @type {JudgedMove[]} */
  #judged = [];
  #viewer;
  #players;
  #filter;

  /**
   * @param {Viewer} viewer
   * @param {Players} players
   * @param {{player: string, color: Color | ""}} filter
   */
  constructor(viewer, players, filter) {
    this.#viewer = viewer;
    this.#players = players;
    this.#filter = filter;
    viewer.flipped = filter.color === "black";
    viewer.onLeave = () => refill(viewer.panel, this.#menus());
    viewer.onShow = (position, signal) => this.#show(position, signal);
  }

  /** The colour whose repertoire is being edited, which starts from the usual position. */
  get #side() {
    return isUsualStart(this.#viewer.start) ? this.#filter.color : "";
  }

  #menus() {
    /** @param {object} changes */
    const narrow = (changes) => {
      Object.assign(this.#filter, changes);
      this.#viewer.flipped = this.#filter.color === "black";
      this.#viewer.goTo(this.#viewer.ply);
    };
    return h(
      "div",
      { class: "halves" },
      playerMenu(this.#players, this.#filter.player, (player) => narrow({ player })),
      menu(
        t("explorer.as"),
        this.#filter.color,
        [
          ["", t("explorer.either")],
          ...COLORS.map((color) => /** @type {[string, string]} */ ([color, t(color)])),
        ],
        (color) => narrow({ color }),
      ),
    );
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #show(position, signal) {
    const viewer = this.#viewer;
    const { player, color } = this.#filter;
    const query = { ...viewer.query(), player, color: color || undefined };
    viewer.setTools(
      link(t("coach.repertoire"), addressOf("repertoire", { color }), { icon: "book" }),
      link(t("coach.analyse"), addressOf("analysis", viewer.query()), { icon: "lens" }),
    );
    if (position.result !== "*")
      return viewer.status.show({ tone: "over", headline: endText(position) });
    viewer.status.show({ headline: t("status.to-move", { name: t(position.turn) }) });
    /** @type {{moves: ExploredMove[], indexing: boolean}} */
    const { moves } = await onceIndexed(() => ask("explore", query, signal), signal);
    if (signal.aborted) return;
    this.#played = moves;
    this.#judged = [];
    this.#list(position);
    if (viewer.start.variant === "chess") return;
    await prove(viewer, signal, (judged, message) => {
      this.#judged = judged;
      if (this.#side === position.turn) noteFindings(position.turn, position.fen, judged);
      this.#list(position);
      viewer.status.show(message);
    });
  }

  /**
   * @param {Color} side
   * @param {Position} position
   * @param {string} uci
   * @param {boolean} isKept so far
   */
  async #toggle(side, position, uci, isKept) {
    const viewer = this.#viewer;
    if (isKept) {
      removeMove(side, position.fen, uci);
    } else {
      const query = viewer.query();
      addLine(side, (await ask("position", { ...query, moves: `${query.moves} ${uci}` })).line);
      if (side === position.turn) noteFindings(side, position.fen, this.#judged);
    }
    if (viewer.position === position) this.#list(position);
  }

  /**
   * @param {NamedMove} move
   * @param {Position} position
   * @param {string[]} kept the repertoire's moves here
   */
  #row({ uci, san }, position, kept) {
    const viewer = this.#viewer;
    const side = this.#side;
    const played = this.#played.find((move) => move.uci === uci);
    const judged = this.#judged.find((move) => move.uci === uci);
    const isKept = kept.includes(uci);
    return h(
      "div",
      { class: "explored" },
      finding(
        localSan(san),
        () => viewer.play([uci]),
        played && tallyOf(played, position.turn),
        judged && standingOf(judged),
      ),
      side &&
        iconButton(
          "tick",
          t("explorer.keep", { move: localSan(san) }),
          () => viewer.attempt(() => this.#toggle(side, position, uci, isKept)),
          { "aria-pressed": String(isKept), "data-key": `keep ${uci}` },
        ),
    );
  }

  /** @param {Position} position */
  #list(position) {
    const side = this.#side;
    const kept = side ? branchesAt(side, position.fen).map(({ uci }) => uci) : [];
    // The moves of the games keep their places, so that none slips from under a finger.
    const others = (this.#judged.length > 0 ? this.#judged : position.moves)
      .filter(({ uci }) => !this.#played.some((move) => move.uci === uci))
      .sort((a, b) => meritOf(b) - meritOf(a));
    const games = this.#played
      .flatMap(({ san, latest }) => latest.map((game) => ({ game, san })))
      .sort((a, b) => (b.game.date ?? 0) - (a.game.date ?? 0))
      .slice(0, GAMES_LINKED);
    /** @param {NamedMove} move */
    const row = (move) => this.#row(move, position, kept);
    this.#viewer.point(...kept);
    refill(
      this.#viewer.panel,
      this.#menus(),
      h("p", { class: "note" }, t(side ? "explorer.ticks" : "explorer.choose-colour")),
      this.#players.games === 0 && h("a", { href: addressOf("my-games") }, t("explorer.no-games")),
      ...this.#played.map(row),
      ...section(
        t("explorer.latest"),
        games.map(({ game, san }) => gameLink(game, localSan(san))),
      ),
      ...section(t("explorer.others"), others.map(row)),
    );
  }
}

/** @type {CoachPage} */
export async function explorerPage(asked, signal) {
  const viewer = new Viewer(t("coach.explorer"), signal);
  const color = COLORS.find((each) => each === asked.color) ?? "";
  /** @type {{player: string, color: Color | ""}} */
  const filter = { player: asked.player ?? (asked.everyone ? "" : chosenPlayer()), color };
  new Explorer(viewer, await loadPlayers(signal, asked.variant), filter);
  viewer.keepPlace("explorer", () => ({
    ...startOf(asked),
    ...filter,
    everyone: !filter.player && "1",
  }));
  await viewer.open(asked);
  return viewer.element;
}
