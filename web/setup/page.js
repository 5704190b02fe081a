import { diagram } from "../board/pictures.js";
import { get, post, problemText, tableInfo } from "../common/api.js";
import { opponent } from "../common/chess.js";
import { fill, h, latestOnly, refill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { gameTitle, playerName, t } from "../common/text.js";
import { rulesText } from "../game/dialogs.js";
import { keepSeats, seatsOf } from "../game/seats.js";
import { loadPlan, randomShuffle, requestOf, savePlan, startOf } from "./plan.js";
import { PlayersSection } from "./players.js";
import * as sections from "./sections.js";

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

class SetUp {
  plan = loadPlan();
  #fen = "";
  #latestPreview = latestOnly();
  #above = h("div", { class: "stack loose" });
  #below = h("div", { class: "stack loose" });
  #picture = h("div", { class: "picture" });
  #rules = h("div", { class: "rules" });
  #players;

  /**
   * @param {TableInfo} table
   * @param {{name: string}[]} players
   */
  constructor(table, players) {
    this.table = table;
    this.plan.shuffle = randomShuffle();
    const known = players
      .map(({ name }) => name)
      .filter((name) => !name.startsWith("Largesse level "));
    this.#players = new PlayersSection(this, known, () => this.#showChoices());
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

  /** @param {Partial<import("./plan.js").Plan>} changes */
  change = (changes) => {
    savePlan(Object.assign(this.plan, changes));
    this.#showChoices();
    return this.#showPreview();
  };

  #showChoices() {
    const { gameSection, oddsSection, opponentSection, colorSection, clockSection, startSection } =
      sections;
    /** @param {((form: sections.Form) => Child[])[]} parts */
    const build = (...parts) => parts.map((part) => h("div", { class: "stack" }, ...part(this)));
    refill(this.#above, ...build(gameSection, oddsSection, opponentSection));
    refill(this.#below, ...build(colorSection, clockSection, startSection));
    this.#players.show().catch(report);
  }

  async #showPreview() {
    const color = this.plan.color === "black" ? "black" : "white";
    try {
      /** @type {PositionWithLine} */
      const start = await this.#latestPreview(post("position", startOf(this.plan, color)));
      this.#fen = start.fen;
      fill(
        this.#picture,
        diagram(start.fen, { flipped: color === "black", label: t("setup.start") }),
      );
      fill(this.#rules, h("h2", {}, gameTitle(start)), ...rulesText(start));
    } catch (error) {
      fill(this.#rules, h("p", { class: "verdict wrong" }, problemText(error)));
    }
  }

  /** @param {SubmitEvent} event */
  async #begin(event) {
    event.preventDefault();
    savePlan(this.plan);
    const asWhite =
      this.plan.color === "random" ? Math.random() < 0.5 : this.plan.color === "white";
    const color = asWhite ? "white" : "black";
    const begin = /** @type {HTMLButtonElement} */ (this.element.querySelector(".begin button"));
    begin.disabled = true;
    try {
      const { id, seats } = await post("games", requestOf(this.plan, color));
      const guest = opponent(color);
      keepSeats(
        id,
        this.plan.opponent === "apart"
          ? { held: { [color]: seats[color] }, offered: { [guest]: seats[guest] }, near: color }
          : { held: seats, near: color },
      );
      location.hash = `#/game/${id}`;
    } catch (error) {
      begin.disabled = false;
      report(error);
    }
  }
}

/** @type {Page} */
export async function setupPage() {
  const [table, { players }, { games }] = await Promise.all([
    tableInfo(),
    get("ladder"),
    get("games", { status: "playing" }),
  ]);
  const form = new SetUp(table, players);
  await form.change({});
  return h(
    "div",
    { class: "page" },
    h("h1", {}, t("setup.title")),
    unfinished(games),
    form.element,
  );
}
