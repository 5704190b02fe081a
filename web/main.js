import { problemText } from "./common/api.js";
import { clubMemory } from "./common/club.js";
import { button } from "./common/controls.js";
import { h } from "./common/dom.js";
import { applyPreferences } from "./common/preferences.js";
import { t } from "./common/text.js";
import { isPassing } from "./common/troubles.js";
import { gamePage } from "./game/page.js";
import { linkPage } from "./links/page.js";
import { gamesPage } from "./pages/games.js";
import { ladderPage } from "./pages/ladder.js";
import { showMasthead } from "./pages/masthead.js";
import { setupPage } from "./setup/page.js";

/**
 * A page whose code is fetched when it is first wanted.
 * @param {() => Promise<Page>} fetchPage
 * @returns {Page}
 */
const fetched = (fetchPage) => async (path, signal) => {
  const page = await fetchPage().catch((error) => {
    // That is how a fetch fails. A browser remembers the failure until the page is reloaded.
    if (!(error instanceof TypeError)) throw error;
  });
  return page?.(path, signal) ?? deadEnd(t("error.offline"), () => location.reload());
};

/** @type {Record<string, Page>} */
const pages = {
  "": setupPage,
  setup: setupPage,
  game: gamePage,
  games: gamesPage,
  ladder: ladderPage,
  link: linkPage,
  coach: fetched(async () => (await import("./coach/page.js")).coachPage),
  club: fetched(async () => (await import("./club/page.js")).clubPage),
};

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

/**
 * @param {string} message
 * @param {() => unknown} [retry]
 */
const deadEnd = (message, retry) =>
  h(
    "div",
    { class: "page empty" },
    h("h1", {}, message),
    retry && button(t("coach.retry"), retry, { class: "primary" }),
    h("a", { class: retry ? "button" : "button primary", href: "#/" }, t("action.new")),
  );

/** @param {unknown} error */
const failedPage = (error) => deadEnd(problemText(error), isPassing(error) ? showPage : undefined);

async function showPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [name = "", ...path] = location.hash.split("/").slice(1);
  applyPreferences();
  showMasthead(name, showPage);
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const page = Object.hasOwn(pages, name)
    ? await pages[name](path, signal).catch(failedPage)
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
// A pupil is taken to their next game from any page. Without contact, the page itself says so.
if (clubMemory().ticket) import("./club/follower.js").catch(() => {});
