import { problemText } from "./common/api.js";
import { h } from "./common/dom.js";
import { applyPreferences } from "./common/preferences.js";
import { t } from "./common/text.js";
import { gamePage } from "./game/page.js";
import { gamesPage } from "./pages/games.js";
import { ladderPage } from "./pages/ladder.js";
import { showMasthead } from "./pages/masthead.js";
import { setupPage } from "./setup/page.js";

/** @type {Page} The coach's code is fetched when it is first wanted. */
const coachPage = async (path, signal) => (await import("./coach/page.js")).coachPage(path, signal);

/** @type {Record<string, Page>} */
const pages = {
  "": setupPage,
  game: gamePage,
  games: gamesPage,
  ladder: ladderPage,
  coach: coachPage,
};

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

/** @param {string} message */
const deadEnd = (message) =>
  h(
    "div",
    { class: "page empty" },
    h("h1", {}, message),
    h("a", { class: "button primary", href: "#/" }, t("action.new")),
  );

async function showPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [name = "", ...path] = location.hash.split("/").slice(1);
  applyPreferences();
  showMasthead(name, showPage);
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const page = Object.hasOwn(pages, name)
    ? await pages[name](path, signal).catch((error) => deadEnd(problemText(error)))
    : deadEnd(t("error.no-such-page"));
  if (signal.aborted) return;
  const isFirst = main.querySelector(".page") === null;
  main.replaceChildren(page);
  document.title = `${page.querySelector("h1")?.textContent} · Largesse`;
  scrollTo(0, 0);
  if (!isFirst && !document.querySelector("dialog")) main.focus({ preventScroll: true });
}

addEventListener("hashchange", showPage);
showPage();
