// Past games: listed, filtered, deleted, exported and imported.

import { diagram } from "../board/pictures.js";
import { call, get, problemText, tableInfo } from "../common/api.js";
import { VARIANTS } from "../common/chess.js";
import { button, field, iconButton, menu } from "../common/controls.js";
import { fill, h, latestOnly } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { confirmed, dialog, report } from "../common/notices.js";
import { gameTitle, playerName, resultText, t } from "../common/text.js";

/** @param {GameSummary} game */
const pairing = (game) => `${playerName(game, "white")} – ${playerName(game, "black")}`;

/**
 * @param {GameSummary} game
 * @param {boolean} isHost
 */
function gameRow(game, isHost) {
  const isPlaying = game.result === "*" && !game.imported;
  const date = new Date(game.created * 1000).toLocaleDateString(document.documentElement.lang, {
    dateStyle: "medium",
  });
  async function remove() {
    if (!(await confirmed(t("games.delete-question", { game: pairing(game) }), t("games.delete"))))
      return;
    await call(`games/${game.id}`, { method: "DELETE" }).then(() => row.remove(), report);
  }
  const row = h(
    "li",
    {},
    h(
      "a",
      { href: `#/game/${game.id}` },
      diagram(game.fen),
      h("strong", {}, pairing(game)),
      h(
        "small",
        {},
        `${gameTitle(game)} · ${t("games.moves", { n: Math.ceil(game.plies / 2) })} · ${date}`,
      ),
      h(
        "span",
        { class: isPlaying ? "badge good" : "badge" },
        isPlaying ? t("games.playing") : resultText(game),
      ),
    ),
    isHost && iconButton("bin", `${t("games.delete")}: ${pairing(game)}`, remove),
  );
  return row;
}

function askImport() {
  const file = h("input", { type: "file", accept: ".pgn,.txt" });
  const text = h("textarea", { rows: 5, spellcheck: "false" });
  const outcome = h("div", { class: "stack", role: "status" });
  async function send() {
    fill(outcome, t("import.busy"));
    try {
      const done = await call("import", { method: "POST", body: file.files?.[0] ?? text.value });
      fill(
        outcome,
        h("strong", {}, t("import.added", { n: done.imported })),
        done.known > 0 && h("p", {}, t("import.known", { n: done.known })),
        done.failed > 0 && h("p", {}, t("import.failed", { n: done.failed })),
        ...done.errors.map((/** @type {string} */ error) =>
          h("p", { class: "note", lang: "en" }, error),
        ),
      );
    } catch (error) {
      fill(outcome, h("p", { class: "verdict wrong" }, problemText(error)));
    }
  }
  return dialog(t("import.title"), (close) => [
    field(t("import.file"), file),
    field(t("import.paste"), text),
    outcome,
    h(
      "div",
      { class: "row end" },
      button(t("action.done"), close),
      button(t("import.go"), send, { class: "primary" }),
    ),
  ]);
}

/** @type {Page} */
export async function gamesPage() {
  const { host } = await tableInfo();
  const filter = { player: "", variant: "", status: "" };
  const latest = latestOnly();
  const list = h("ul", { class: "game-list" });
  const foot = h("div", { class: "empty" });
  const exportLink = h(
    "a",
    { class: "button", download: true },
    icon("download"),
    t("games.export"),
  );

  async function load(before = "") {
    /** @type {{games: GameSummary[], next: number | null}} */
    const { games, next } = await latest(get("games", { ...filter, before }));
    if (!before) list.replaceChildren();
    list.append(...games.map((game) => gameRow(game, host)));
    exportLink.href = `/api/export?${new URLSearchParams(filter)}`;
    fill(
      foot,
      list.children.length === 0 && h("p", {}, t("games.none")),
      next !== null && button(t("games.older"), () => load(String(next)).catch(report)),
    );
  }
  /** @param {Partial<typeof filter>} changes */
  function narrow(changes) {
    Object.assign(filter, changes);
    load().catch(report);
  }

  await load();
  return h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, t("nav.games")),
      host &&
        button(t("import.title"), () => askImport().then(() => narrow({})), { icon: "upload" }),
      host && exportLink,
    ),
    h(
      "div",
      { class: "filters" },
      field(
        t("games.player"),
        h("input", { type: "search", oninput: (event) => narrow({ player: event.target.value }) }),
      ),
      menu(
        t("setup.game"),
        "",
        ["", ...VARIANTS].map((name) => [name, t(name ? `variant.${name}` : "games.all")]),
        (variant) => narrow({ variant }),
      ),
      menu(
        t("games.show"),
        "",
        ["", "playing", "finished"].map((name) => [name, t(`games.${name || "all"}`)]),
        (status) => narrow({ status }),
      ),
    ),
    list,
    foot,
  );
}
