// Entering the result of a game on a wooden board, and correcting any.

import { COLORS } from "../common/chess.js";
import { button, link } from "../common/controls.js";
import { fill, h, latestOnly, refill } from "../common/dom.js";
import { confirmed, dialog } from "../common/notices.js";
import { recall, remember } from "../common/preferences.js";
import { gameTitle, playerName, t } from "../common/text.js";
import { oddsChoice } from "../setup/odds.js";
import {
  Attempts,
  dateText,
  folded,
  nameField,
  oddsText,
  scoreline,
  send,
  variantChoice,
} from "./shared.js";

/**
 * @param {Meeting} meeting
 * @param {string} chosen
 * @param {(result: string) => unknown} onChoose
 */
const resultButtons = ({ white, black }, chosen, onChoose) =>
  h(
    "div",
    { class: "outcomes" },
    ...[
      ["1-0", t("result.win", { name: white }), "white"],
      ["1/2-1/2", t("result.draw"), "either"],
      ["0-1", t("result.win", { name: black }), "black"],
    ].map(([result, label, disc]) =>
      h(
        "button",
        {
          type: "button",
          "aria-label": label,
          "aria-pressed": String(result === chosen),
          onclick: () => onChoose(result),
        },
        h("span", { class: `disc ${disc}` }),
        h("span", {}, label),
        h("strong", {}, scoreline(result)),
      ),
    ),
  );

/**
 * @param {Meeting} meeting
 * @param {Rung[]} ladder
 * @returns {Promise<Pick<Meeting, "odds" | "giver"> | undefined>}
 */
function askOdds(meeting, ladder) {
  const chosen = { odds: meeting.odds ?? "none", giver: Number(meeting.giver === "black") };
  const rungs = h("div", { class: "stack" });
  /** @param {Partial<typeof chosen>} changes */
  const change = (changes) =>
    refill(
      rungs,
      ...oddsChoice(ladder, Object.assign(chosen, changes), [meeting.white, meeting.black], change),
    );
  change({});
  const answer = () => ({
    odds: chosen.odds,
    giver: chosen.odds === "none" ? null : COLORS[chosen.giver],
  });
  return dialog(t("club.change-odds"), (close) => [
    rungs,
    h(
      "div",
      { class: "row end" },
      button(t("club.save"), () => close(answer()), { class: "primary" }),
    ),
  ]);
}

/**
 * The second of the two taps that enter a result. Resolves once the dialog has closed.
 * @param {string} title
 * @param {Meeting & {game: string, result: string}} pairing
 * @param {object} more
 * @param {TableInfo} more.table
 * @param {Child} [more.action] a button of the caller's
 * @param {Child} [more.slip]
 */
export async function askResult(title, pairing, { table, action, slip }) {
  const path = `games/${pairing.game}`;
  const attempts = new Attempts();
  const rare = h("div", { class: "row" });
  await dialog(
    title,
    (close) => {
      /** @param {object} changes */
      const amend = (changes) => attempts.run(() => send("PATCH", path, changes).then(close));
      async function remove() {
        const game = `${pairing.white} – ${pairing.black}`;
        if (await confirmed(t("games.delete-question", { game }), t("games.delete")))
          await attempts.run(() => send("DELETE", path).then(close));
      }
      /** @param {GameState} game */
      function offerRare({ plies, reason, variant }) {
        const ladder = table.ladders[variant];
        const changeOdds = () => askOdds(pairing, ladder ?? []).then((odds) => odds && amend(odds));
        fill(
          rare,
          action,
          plies > 0 && link(t("club.open-game"), `#/game/${pairing.game}`),
          plies === 0 && ladder && button(t("club.change-odds"), changeOdds),
          reason === "recorded" &&
            "round" in pairing &&
            button(t("club.clear-result"), () => amend({ result: "*" })),
          button(t("club.delete-game"), remove),
        );
      }
      // The result can be given at once; a failure here would come again with that.
      send("GET", path).then(offerRare, () => {});
      return [
        h("p", {}, oddsText(pairing)),
        resultButtons(pairing, pairing.result, (result) => amend({ result })),
        attempts.element,
        slip,
        rare,
      ];
    },
    "settling",
  );
}

/**
 * A past game in a list. The host can correct it, or count it if it was imported.
 * @param {GameSummary} game
 * @param {TableInfo} table
 * @param {(work: () => Promise<unknown>) => unknown} change runs it, and shows what came of it
 */
export function resultRow(game, table, change) {
  const { id, result, odds, giver, imported, counted } = game;
  const pairing = {
    white: playerName(game, "white"),
    black: playerName(game, "black"),
    odds,
    giver,
    result,
    game: id,
  };
  const names = `${pairing.white} – ${pairing.black}`;
  const facts = [
    dateText(game.created),
    gameTitle({ variant: game.variant }),
    oddsText(pairing),
    imported && t(counted ? "club.counted" : "club.not-counted"),
  ];
  const label = t(
    imported
      ? counted
        ? "club.uncount"
        : "club.count"
      : result === "*"
        ? "club.result"
        : "club.correct",
  );
  const work = () =>
    imported
      ? send("PATCH", `games/${id}`, { counted: !counted })
      : askResult(names, pairing, { table });
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { href: `#/game/${id}` }, names),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    result !== "*" && h("strong", { class: "scoreline" }, scoreline(result)),
    table.host &&
      !(imported && result === "*") &&
      button(label, () => change(work), { "aria-label": `${label}: ${names}`, "data-key": id }),
  );
}

/**
 * A game outside any tournament. It suggests the odds, so it can be opened before the game too.
 * @param {string[]} names
 * @param {TableInfo} table
 */
export function enterResult(names, table) {
  const attempts = new Attempts();
  const latest = latestOnly();
  const terms = h("div", { class: "stack", role: "status" });
  const fields = COLORS.map((color) => nameField(t(color), names, { oninput: () => suggest() }));
  let { variant } = recall("club-terms", { variant: "chess" });
  /** @type {(done?: boolean) => void} */
  let finish;

  /** @param {Meeting} meeting */
  function show(meeting) {
    const strangers = COLORS.map((color) => meeting[color]).filter(
      (name) => !names.some((known) => folded(known) === folded(name)),
    );
    const changeOdds = () =>
      askOdds(meeting, table.ladders[variant] ?? []).then(
        (odds) => odds && show({ ...meeting, ...odds }),
      );
    refill(
      terms,
      ...strangers.map((name) => h("p", { class: "verdict wrong" }, t("club.stranger", { name }))),
      h(
        "div",
        { class: "row apart" },
        h("p", {}, oddsText(meeting)),
        button(t("club.change-odds"), changeOdds),
      ),
      resultButtons(meeting, "", (result) =>
        attempts.run(() =>
          send("POST", "results", { ...meeting, variant, result }).then(() => finish(true)),
        ),
      ),
    );
  }
  function suggest() {
    const [white, black] = fields.map(({ input }) => input.value.trim());
    const isPair = white && black && folded(white) !== folded(black);
    const asked = isPair
      ? send("POST", "pairings", { players: [white, black], variant })
      : Promise.resolve(null);
    fill(attempts.element);
    latest(asked).then(
      (reply) => {
        /** @type {Meeting | undefined} */
        const fair = reply?.pairings[0];
        if (!fair) return fill(terms);
        // The colours are as they were played, whatever the custom.
        const giver =
          fair.giver && (folded(fair[fair.giver]) === folded(white) ? "white" : "black");
        show({ white, black, odds: fair.odds, giver });
      },
      (error) => attempts.run(() => Promise.reject(error)),
    );
  }
  return dialog(
    t("club.enter-result"),
    (close) => {
      finish = close;
      return [
        variantChoice(variant, (chosen) => {
          remember("club-terms", { ...recall("club-terms", {}), variant: (variant = chosen) });
          suggest();
        }),
        h("div", { class: "halves" }, ...fields.map(({ element }) => element)),
        terms,
        attempts.element,
      ];
    },
    "steady",
  );
}
