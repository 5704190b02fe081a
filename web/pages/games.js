// Past games: listed, filtered, deleted, exported, backed up and imported.

import { diagram } from "../board/pictures.js";
import { deckLine, importDeck } from "../coach/deck-export.js";
import { call, get, onSite, problemText, tableInfo } from "../common/api.js";
import { VARIANTS } from "../common/chess.js";
import { clubMemory, rememberClub } from "../common/club.js";
import { button, checkbox, field, iconButton, menu } from "../common/controls.js";
import { fill, h, latestOnly } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { confirmed, dialog, report } from "../common/notices.js";
import { address, askedIn, placeKeeper } from "../common/place.js";
import { savePgn } from "../common/save.js";
import { gameTitle, playerName, resultText, t } from "../common/text.js";
import { openLinkButton } from "../links/page.js";

/** The host refuses more. */
const MAX_IMPORT_BYTES = 32 << 20;

/** @param {GameSummary} game */
const pairing = (game) => `${playerName(game, "white")} – ${playerName(game, "black")}`;

/**
 * @param {string} id
 * @param {string} name
 * @param {boolean} isHost
 * @param {HTMLElement} content
 */
function listRow(id, name, isHost, content) {
  async function remove() {
    if (!(await confirmed(t("games.delete-question", { game: name }), t("games.delete")))) return;
    const path = `games/${encodeURIComponent(id)}`;
    await call(path, { method: "DELETE" }).then(() => row.remove(), report);
  }
  const row = h(
    "li",
    {},
    content,
    isHost && iconButton("bin", `${t("games.delete")}: ${name}`, remove),
  );
  return row;
}

/**
 * @param {string} id
 * @param {boolean} isHost
 */
const damagedRow = (id, isHost) => listRow(id, id, isHost, h("p", {}, t("games.damaged", { id })));

/**
 * @param {GameSummary} game
 * @param {boolean} isHost
 */
function gameRow(game, isHost) {
  const isPlaying = game.result === "*" && !game.imported;
  const date = new Date(game.created * 1000).toLocaleDateString(document.documentElement.lang, {
    dateStyle: "medium",
  });
  return listRow(
    game.id,
    pairing(game),
    isHost,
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
  );
}

/** @param {string[]} lines as the server words them */
const details = (lines) => lines.map((line) => h("p", { class: "note", lang: "en" }, line));

/** @param {Record<string, string>} filter */
async function exportGames(filter) {
  /** @type {string} */
  const text = await get("export", filter);
  savePgn("largesse", Object.values(filter).some(Boolean) ? text : text + deckLine());
  const gaps = text.match(/^% Left out: .*/gm)?.map((line) => line.slice(2));
  if (gaps) await dialog(t("export.gaps"), () => [h("p", {}, t("export.rest")), ...details(gaps)]);
}

function askImport() {
  const file = h("input", { type: "file", accept: onSite ? ".pgn,.txt" : ".pgn,.txt,.sqlite" });
  const text = h("textarea", { rows: 5, spellcheck: "false" });
  const outcome = h("div", { class: "stack", role: "status" });
  let counts = false;
  async function send() {
    fill(outcome, t("import.busy"));
    try {
      const body = file.files?.[0] ?? text.value;
      const start = await new Blob([body]).slice(0, MAX_IMPORT_BYTES).text();
      const deck = importDeck(start);
      const deckNews = deck !== "none" && h("p", {}, t(`import.puzzles-${deck}`));
      if (deckNews && !/^([^%\s]|% LargesseClub )/m.test(start)) return fill(outcome, deckNews);
      const done = await call(counts ? "import?count=true" : "import", { method: "POST", body });
      if (done.club) rememberClub({ opened: true });
      fill(
        outcome,
        h("strong", {}, t("import.added", { n: done.imported })),
        done.updated > 0 && h("p", {}, t("import.updated", { n: done.updated })),
        done.known > 0 && h("p", {}, t("import.known", { n: done.known })),
        done.failed > 0 && h("p", {}, t("import.failed", { n: done.failed })),
        done.club && h("p", {}, t("import.club")),
        deckNews,
        ...details([...done.errors, ...done.warnings]),
      );
    } catch (error) {
      fill(outcome, h("p", { class: "verdict wrong" }, problemText(error)));
    }
  }
  return dialog(t("import.title"), (close) => [
    field(t("import.file"), file),
    field(t("import.paste"), text),
    clubMemory().opened && checkbox(t("import.count"), counts, (on) => (counts = on)),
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
export async function gamesPage([query], signal) {
  const keep = placeKeeper(signal);
  const { host } = await tableInfo();
  const { player = "", variant = "", status = "" } = askedIn(query);
  const filter = { player, variant, status };
  const latest = latestOnly();
  const list = h("ul", { class: "game-list" });
  const foot = h("div", { class: "empty" });

  async function load(before = "") {
    /** @type {{games: GameSummary[], damaged: string[], next: number | null}} */
    const { games, damaged, next } = await latest(get("games", { ...filter, before }));
    if (!before) list.replaceChildren();
    list.append(...games.map((game) => gameRow(game, host)));
    list.append(...damaged.map((id) => damagedRow(id, host)));
    fill(
      foot,
      list.children.length === 0 && h("p", {}, t("games.none")),
      next !== null && button(t("games.older"), () => load(String(next)).catch(report)),
    );
  }
  /** @param {Partial<typeof filter>} changes */
  function narrow(changes) {
    Object.assign(filter, changes);
    keep(address("games", filter));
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
      openLinkButton(),
      host &&
        button(t("import.title"), () => askImport().then(() => narrow({})), { icon: "upload" }),
      host &&
        button(t("games.export"), () => exportGames(filter).catch(report), { icon: "download" }),
      host &&
        !onSite &&
        h(
          "a",
          { class: "button", href: "/api/backup", download: true },
          icon("download"),
          t("games.backup"),
        ),
    ),
    h(
      "div",
      { class: "filters" },
      field(
        t("games.player"),
        h("input", {
          type: "search",
          value: player,
          oninput: (event) => narrow({ player: event.target.value }),
        }),
      ),
      menu(
        t("setup.game"),
        variant,
        ["", ...VARIANTS].map((name) => [name, t(name ? `variant.${name}` : "games.all")]),
        (chosen) => narrow({ variant: chosen }),
      ),
      menu(
        t("games.show"),
        status,
        ["", "playing", "finished"].map((name) => [name, t(`games.${name || "all"}`)]),
        (chosen) => narrow({ status: chosen }),
      ),
    ),
    list,
    foot,
    host && h("p", { class: "note" }, t("games.files")),
  );
}
