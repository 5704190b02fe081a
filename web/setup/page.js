import { diagram } from "../board/pictures.js";
import { get, post, problemText, Refusal, tableInfo } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { noteRoster } from "../common/club.js";
import { link } from "../common/controls.js";
import { fill, h, latestOnly, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { askedIn, placeKeeper } from "../common/place.js";
import { gameTitle, playerName, t } from "../common/text.js";
import { rulesText } from "../game/dialogs.js";
import { collectRematchSeats, keepSeats, seatsOf } from "../game/seats.js";
import { sitDown } from "../links/copy.js";
import { difficultyText } from "./difficulty.js";
import {
  isLeftToTable,
  loadPlan,
  planAddress,
  randomShuffle,
  requestOf,
  saveAllButPosition,
  savePlan,
  startOf,
} from "./plan.js";
import { PlayersSection } from "./players.js";
import * as sections from "./sections.js";

/** @typedef {import("./plan.js").Plan} Plan */

/** @param {GameSummary[]} games */
function unfinished(games) {
  const mine = games.filter((game) => Object.keys(seatsOf(game.id).held).length > 0).slice(0, 3);
  const links = mine.map((game) =>
    h(
      "a",
      { href: `#/game/${game.id}` },
      diagram(game.fen),
      h("strong", {}, t("setup.continue", { game: gameTitle(game) })),
      h("small", {}, `${playerName(game, "white")} – ${playerName(game, "black")}`),
    ),
  );
  return (
    links.length > 0 &&
    h("nav", { class: "unfinished", "aria-label": t("games.playing") }, ...links)
  );
}

/**
 * The game as it would begin, with whatever the table chooses.
 * @param {Plan} plan
 * @param {Color} color
 * @returns {Promise<{start: PositionWithLine, choice: Difficulty | false}>}
 */
async function preview(plan, color) {
  // A clock that is half typed should not spoil it.
  const request = requestOf({ ...plan, clock: "none" }, color);
  const choice = isLeftToTable(plan) && (await post("difficulty", request));
  const start = await post("position", startOf(plan, color, choice));
  if (start.result !== "*") throw new Refusal("already-over", "the game is over in that position");
  return { start, choice };
}

/**
 * @param {Plan} plan
 * @param {string} id
 * @param {Color} near
 * @param {Seats} seats
 */
function takeSeats(plan, id, near, seats) {
  const far = opponent(near);
  if (plan.opponent === "link") sitDown(id, near, seats);
  else if (plan.opponent === "apart")
    keepSeats(id, { held: { [near]: seats[near] }, offered: { [far]: seats[far] }, near });
  else keepSeats(id, { held: seats, near });
}

class SetUp {
  #save;
  #fen = "";
  #latestPreview = latestOnly();
  #above = h("div", { class: "stack loose" });
  #below = h("div", { class: "stack loose" });
  #picture = h("div", { class: "picture" });
  #rules = h("div", { class: "rules" });
  #players;
  difficulty = h("p", { class: "pair difficulty", role: "status" });

  /**
   * @param {TableInfo} table
   * @param {string[]} names
   * @param {Plan} plan
   * @param {(plan: Plan) => void} save
   */
  constructor(table, names, plan, save) {
    this.plan = plan;
    this.#save = save;
    this.table = table;
    this.plan.shuffle = randomShuffle();
    const known = names.filter((name) => !name.startsWith("Largesse level "));
    this.#players = new PlayersSection(this, known, () => this.change({}));
    this.element = h(
      "form",
      { class: "setup", onsubmit: (event) => this.#begin(event) },
      h("div", { class: "stack loose choices" }, this.#above, this.#players.element, this.#below),
      h(
        "div",
        { class: "preview" },
        this.#picture,
        h("div", { class: "begin" }, h("button", { class: "primary large" }, t("setup.begin"))),
        this.#rules,
      ),
    );
  }

  shownFen = () => this.#fen;

  /** @param {Partial<Plan>} changes */
  change = (changes) => {
    this.#save(Object.assign(this.plan, changes));
    this.#showChoices();
    return this.#showPreview();
  };

  #showChoices() {
    const { gameSection, oddsSection, opponentSection, colorSection, clockSection, startSection } =
      sections;
    /** @param {((form: sections.Form) => Child[])[]} parts */
    const build = (...parts) => parts.map((part) => h("div", { class: "stack" }, ...part(this)));
    refill(this.#above, ...build(gameSection, opponentSection, oddsSection));
    refill(this.#below, ...build(colorSection, clockSection, startSection));
    this.#players.show().catch(report);
  }

  async #showPreview() {
    const color = this.plan.color === "black" ? "black" : "white";
    /** @param {string} fen */
    const draw = (fen) =>
      fill(this.#picture, diagram(fen, { flipped: color === "black", label: t("setup.start") }));
    try {
      const { start, choice } = await this.#latestPreview(preview(this.plan, color));
      const reason = choice ? difficultyText(choice) : "";
      // A screen reader repeats whatever is rewritten.
      if (this.difficulty.textContent !== reason) fill(this.difficulty, reason);
      this.#fen = start.fen;
      draw(start.fen);
      fill(this.#rules, h("h2", {}, gameTitle(start)), ...rulesText(start));
    } catch (error) {
      if (this.plan.start === "custom") draw(this.plan.fen);
      fill(this.#rules, h("p", { class: "verdict wrong" }, problemText(error)));
    }
  }

  /** @param {SubmitEvent} event */
  async #begin(event) {
    event.preventDefault();
    this.#save(this.plan);
    const asWhite =
      this.plan.color === "random" ? Math.random() < 0.5 : this.plan.color === "white";
    const color = asWhite ? "white" : "black";
    const begin = /** @type {HTMLButtonElement} */ (this.element.querySelector(".begin button"));
    begin.disabled = true;
    try {
      if (this.plan.start === "custom") await preview(this.plan, color);
      const { id, seats } = await post("games", requestOf(this.plan, color));
      takeSeats(this.plan, id, color, seats);
      // A position of one's own is for this game. It waits under "Your own" for another.
      if (this.plan.start === "custom") savePlan({ ...loadPlan({}), start: "usual" });
      location.hash = `#/game/${id}`;
    } catch (error) {
      begin.disabled = false;
      report(error);
    }
  }
}

/** @type {Page} */
export async function setupPage([query], signal) {
  const keepPlace = placeKeeper(signal);
  /** @param {Plan} plan */
  function saveInAddress(plan) {
    saveAllButPosition(plan);
    keepPlace(planAddress(plan));
  }
  const [table, { players, roster }, { games }] = await Promise.all([
    tableInfo(),
    get("ladder"),
    get("games", { status: "playing" }),
    collectRematchSeats(),
  ]);
  noteRoster(roster);
  const names = players.map((/** @type {{name: string}} */ { name }) => name);
  const form = new SetUp(
    table,
    [...new Set([...(roster ?? []), ...names])],
    loadPlan(askedIn(query)),
    query ? saveInAddress : savePlan,
  );
  await form.change({});
  return h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "row apart" },
      h("h1", {}, t("setup.title")),
      link(t("learn"), "#/coach/learn", { icon: "lesson" }),
    ),
    unfinished(games),
    form.element,
  );
}
