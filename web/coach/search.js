// Where a search of the solver's stands: its tree, a position at a time, and advice to it.

import { problemText } from "../common/api.js";
import { moveNumber } from "../common/chess.js";
import { button, iconButton, link } from "../common/controls.js";
import { h, pause, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { localSan, t } from "../common/text.js";
import { ask } from "./ask.js";
import { ucisOf } from "./lines.js";
import { countText, spentText, stateText, timeText, titleOf } from "./searches.js";
import { addressOf, finding } from "./shared.js";
import { Viewer } from "./viewer.js";

const REFRESH_MS = 3000;

/** Only a verified result is a fact, and gets a filled badge. */
const STATE_CLASSES = {
  open: "opinion",
  won: "opinion won",
  refuted: "opinion refuted",
  proved: "badge good",
};

/** @param {SearchNode} node */
const stateBadge = ({ state }) =>
  h("span", { class: STATE_CLASSES[state] }, t(`search.state.${state}`));

/** @param {SearchNode} node */
const figuresOf = ({ work, left, size, note }) =>
  [
    work && t("search.nodes", { nodes: countText(work) }),
    left && t("search.left", { positions: countText(left) }),
    size && size > 1 && t("search.size", { positions: countText(size) }),
    note,
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {SearchHeading} search */
function detailOf(search) {
  const { estimate } = search;
  const left =
    estimate &&
    t(estimate.rising ? "search.rising" : "search.falling", {
      nodes: countText(estimate.nodes),
      time: timeText(estimate.seconds),
    });
  return [spentText(search), left].filter(Boolean).join(" ");
}

class SearchView {
  #viewer;
  #path;
  #search;
  /** Why the search could not be read the last time, if so. */
  #trouble = "";
  /** Counts the advice given, so that an answer from before it is not shown. */
  #advised = 0;
  /** Rows that moved under a finger would be pressed by mistake, so each position keeps its order. */
  #order = /** @type {string[]} */ ([]);

  /**
   * @param {Viewer} viewer
   * @param {string} path
   * @param {Search} search
   */
  constructor(viewer, path, search) {
    this.#viewer = viewer;
    this.#path = path;
    this.#search = search;
    viewer.onShow = () => this.#draw();
    viewer.onLeave = () => {
      this.#order = [];
      refill(viewer.panel);
      viewer.setTools(
        link(t("coach.analyse"), addressOf("analysis", viewer.query()), { icon: "lens" }),
      );
    };
  }

  /** @param {AbortSignal} signal */
  async keepFresh(signal) {
    for (await pause(REFRESH_MS); !signal.aborted; await pause(REFRESH_MS)) {
      if (document.hidden) continue;
      const advised = this.#advised;
      try {
        const search = await ask("search", { path: this.#path }, signal);
        if (advised === this.#advised) this.#search = search;
        this.#trouble = "";
      } catch (error) {
        this.#trouble = problemText(error);
      }
      // A button that is replaced while it is held down gets no click.
      if (!signal.aborted && !this.#viewer.element.querySelector("button:active")) this.#draw();
    }
  }

  get #played() {
    return ucisOf(this.#viewer.line.slice(0, this.#viewer.ply));
  }

  /**
   * @param {string} uci
   * @param {string} advice
   */
  async #advise(uci, advice) {
    const moves = [...this.#played, uci].join(" ");
    const search = await ask("search/advice", { path: this.#path, moves, advice }).catch(report);
    this.#advised++;
    this.#search = search ?? this.#search;
    this.#draw();
  }

  /**
   * @param {SearchNode} node
   * @param {"steer" | "aside"} advice
   */
  #adviceButton(node, advice) {
    const isGiven = node.advice === advice;
    return iconButton(
      advice === "steer" ? "target" : "pause",
      t(`search.${advice}`, { move: localSan(node.san) }),
      () => this.#advise(node.uci, isGiven ? "none" : advice),
      { "aria-pressed": String(isGiven), "data-key": `${advice} ${node.uci}` },
    );
  }

  /**
   * @param {SearchNode} node
   * @param {number} allWork of the position's moves
   */
  #row(node, allWork) {
    const move = finding(
      localSan(node.san),
      () => this.#viewer.play([node.uci]),
      h("small", {}, figuresOf(node)),
      stateBadge(node),
    );
    move.style.setProperty("--share", `${(100 * node.work) / (allWork || 1)}%`);
    const takesAdvice = node.state === "open" || node.advice;
    return h(
      "div",
      { class: "branch", "aria-current": node.current && "step" },
      move,
      takesAdvice && this.#adviceButton(node, "steer"),
      takesAdvice && this.#adviceButton(node, "aside"),
    );
  }

  /**
   * The status leaves out the attacks that were hardly tried, but one may be steered to.
   * @param {SearchNode} node
   * @param {Position} position
   * @returns {SearchNode[]}
   */
  #branches({ children }, { moves }) {
    const others = moves
      .filter(({ uci }) => !children.some((child) => child.uci === uci))
      .map((move) => /** @type {SearchNode} */ ({ ...move, state: "open", work: 0, children: [] }));
    const all = [...children, ...others];
    this.#order = [...new Set([...this.#order, ...ucisOf(all)])];
    return all.sort((a, b) => this.#order.indexOf(a.uci) - this.#order.indexOf(b.uci));
  }

  /**
   * @param {SearchNode | undefined} node
   * @param {Position} position
   */
  #findings(node, position) {
    if (!node?.children.length) {
      const state = node && node.state !== "open" ? node.state : "beyond";
      return [h("p", { class: "note" }, t(`search.here.${state}`), node?.note && ` ${node.note}`)];
    }
    const branches = this.#branches(node, position);
    const allWork = branches.reduce((sum, { work }) => sum + work, 0);
    const count = {
      open: branches.filter(({ state }) => state === "open").length,
      all: branches.length,
    };
    const side = position.turn === this.#search.attacker ? "attacks" : "defences";
    return [
      h("h2", {}, t(`search.${side}`, count)),
      ...branches.map((branch) => this.#row(branch, allWork)),
    ];
  }

  /** The line being worked on, as "2. f3 Ng4 3. fxg4". */
  #lineButton() {
    const { tree, line, fen, state } = this.#search;
    let node = tree;
    const sans = line.slice(0, 4).map((uci) => {
      node = /** @type {SearchNode} */ (childOf(node, uci));
      return localSan(node.san);
    });
    const moves = `${moveNumber(fen)} ${sans.join(" ")}${line.length > sans.length ? " …" : ""}`;
    return (
      line.length > 0 &&
      button(
        t(state === "running" ? "search.working" : "search.next", { moves }),
        () => this.#viewer.follow(line, sans.length),
        { "data-key": "line" },
      )
    );
  }

  #draw() {
    const viewer = this.#viewer;
    const search = this.#search;
    if (!viewer.position) return;
    // Not the card's detail, which a screen reader would say at every change.
    const figures = h("p", {}, detailOf(search));
    viewer.status.show(
      this.#trouble
        ? { tone: "urgent", headline: t("search.stale"), detail: this.#trouble }
        : { headline: stateText(search), buttons: [figures, this.#lineButton()] },
    );
    const node = this.#played.reduce(childOf, search.tree);
    viewer.point(node?.children.find(({ current }) => current)?.uci);
    refill(viewer.panel, ...this.#findings(node, viewer.position));
  }
}

/**
 * @param {SearchNode | undefined} node
 * @param {string} uci
 */
const childOf = (node, uci) => node?.children.find((child) => child.uci === uci);

/** @type {CoachPage} */
export async function searchPage(asked, signal) {
  const { path = "" } = asked;
  /** @type {Search} */
  const search = await ask("search", { path }, signal);
  const { variant, stalemate, fen } = search;
  const viewer = new Viewer(titleOf(search), signal);
  viewer.flipped = search.attacker === "black";
  viewer.element.classList.add("search");
  viewer.keepPlace("search", () => ({ path }));
  new SearchView(viewer, path, search).keepFresh(signal);
  await viewer.open({ ...asked, variant, stalemate, fen });
  return viewer.element;
}
