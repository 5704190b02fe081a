// The coach's pages under Back, a reload, a second tab and a bad connection.

import assert from "node:assert/strict";
import { test } from "node:test";
import { follow, listed, type } from "./coach-support.js";
import { openPage, plies, press, sees, SERVER_ONLY, useTable } from "./support.js";

const table = useTable();
const TORNGREN = "8/8/p7/8/8/8/7P/8 w - - 0 1";

const addressOf = (name, asked) =>
  `${table.server.url}/#/coach/${name}/${new URLSearchParams(asked)}`;
const open = (t, name, asked, options) =>
  openPage(t, table.browser, addressOf(name, asked), options);

/** What the user is looking at. */
const viewOf = (page) =>
  page.evaluate(() => ({
    moves: [...document.querySelectorAll(".move")].map((move) => move.firstChild.textContent),
    current: document.querySelector(".move[aria-current]")?.firstChild.textContent,
    branches: document.querySelector(".variations").textContent,
    squares: [...document.querySelectorAll("[role=gridcell].occupied")].map((cell) =>
      cell.ariaLabel.split(", ", 2).join(),
    ),
    menus: [...document.querySelectorAll("select")].map((menu) => menu.value),
  }));

/** Leaves and comes Back, and then reloads. `words` show that the page is ready. */
async function assertPlaceIsKept(page, words) {
  await sees(page, words);
  const view = await viewOf(page);
  await follow(page, "Ladder");
  await page.locator(".desk").waitFor({ state: "detached" });
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await sees(page, words);
    assert.deepEqual(await viewOf(page), view);
  }
}

async function play(page, ...moves) {
  for (const move of moves) {
    await type(page, move);
    await page.locator(".move[aria-current]", { hasText: move }).waitFor();
  }
}

test("the book keeps its place", async (t) => {
  const page = await open(t, "book");
  await play(page, "e4", "b5");
  await press(page, "One move back");
  await assertPlaceIsKept(page, "Proved: Black wins");
  assert.deepEqual(await listed(page), ["e4", "b5"]);
});

test("the analysis keeps its variations, and its main line goes on growing", async (t) => {
  const page = await open(t, "analysis", { fen: TORNGREN });
  await play(page, "h3", "a5");
  await page.locator(".step-first").click();
  await play(page, "h4", "a5", "h5");
  await press(page, "One move back");
  await press(page, "Flip board");
  await assertPlaceIsKept(page, "Proved: Black wins");
  await press(page, "Main line");
  await page.locator(".step-last").click();
  await play(page, "h4");
  assert.deepEqual(await listed(page), ["h3", "a5", "h4"]);
  assert.equal(await page.getByRole("button", { name: "Main line" }).count(), 0);
});

test("the puzzles keep their filters and the puzzle, and a slip stays a slip", async (t) => {
  const page = await open(t, "puzzles");
  await page.getByLabel("Grade").selectOption("3");
  await page.getByLabel("Theme").selectOption("quiet");
  await page.waitForURL(/theme=quiet/);
  const first = page.url();
  await press(page, "Skip");
  await page.waitForURL((url) => url.href !== first);
  await assertPlaceIsKept(page, "to play and win");
  assert.deepEqual((await viewOf(page)).menus, ["", "3", "quiet"]);
  await sees(page, "Grade 3 of 5");

  await page.goto(addressOf("puzzles", { fen: "k7/8/8/8/8/8/8/1R6 w - - 0 1" }));
  await page.locator(".badge").first().waitFor({ state: "detached" });
  await type(page, "Rb2");
  await sees(page, "That lets the win go");
  await page.reload();
  await type(page, "Rb7");
  await sees(page, "Solved!");
  await sees(page, "Solved: 0. Coming back later: 1.");
});

test("a drill and a lesson go on from where they were", async (t) => {
  const page = await open(t, "defend", { moves: "e2e4" });
  await assertPlaceIsKept(page, "Hold out as long as you can");
  await page.goto(addressOf("lesson", { name: "torngren" }));
  await sees(page, "Step 1 of 3");
  await type(page, "h3");
  await plies(page, 2);
  await assertPlaceIsKept(page, "Your move");
  await press(page, "One move back");
  await sees(page, "An earlier position");
});

test("each tab keeps its own pasted review", async (t) => {
  const page = await open(t, "review", {}, {});
  const other = await page.context().newPage();
  await other.goto(addressOf("review"));
  for (const [tab, move] of [
    [page, "h4"],
    [other, "h3"],
  ]) {
    await tab.getByLabel("A game").fill(`${TORNGREN}\n1. ${move} a5`);
    await press(tab, "Review it");
    await sees(tab, "Save PGN");
  }
  await press(page, "What won");
  await assertPlaceIsKept(page, "A line that was not played");
  await press(page, "Main line");
  assert.deepEqual((await viewOf(page)).moves, ["h4", "a5"]);

  const pgn = `[Variant "Antichess"]\n[FEN "${TORNGREN}"]\n[White "Åse"]\n1. h4 *`;
  await page.evaluate(
    (text) => localStorage.setItem("largesse.1.pasted", text),
    JSON.stringify({ pgn }),
  );
  await page.goto(addressOf("review", { pasted: "last" }));
  await sees(page, "Åse was lost by force");
});

test("a checked study keeps its findings", async (t) => {
  const page = await open(t, "study", { check: "quick" });
  await page.getByRole("button", { name: "1. h4 proved loss" }).click();
  await sees(page, "Main line");
  await assertPlaceIsKept(page, "Sound: exactly one key");
});

/** What becomes of the next request for a path. One lasting route, since changing them races. */
async function divert(page, path, handle) {
  if (!page.diverted) {
    page.diverted = new Map();
    await page.route(/\/api\/|coach\/page\.js/, (asked) => {
      const { pathname } = new URL(asked.request().url());
      const next = page.diverted.get(pathname);
      return page.diverted.delete(pathname) ? next(asked) : asked.continue();
    });
  }
  page.diverted.set(path, handle);
}

const cut = (page, route) => divert(page, `/api/${route}`, (asked) => asked.abort());

async function retry(page) {
  await sees(page, "No contact with the table");
  await press(page, "Try again");
}

test("after a failed request, every page says so and can try again", SERVER_ONLY, async (t) => {
  const page = await open(t, "", {}, {});
  for (const [name, asked, route, words] of [
    ["analysis", { fen: TORNGREN }, "analysis", "Proved: White wins"],
    ["drill", { fen: TORNGREN }, "position", "White to play and win"],
    ["book", { moves: "e2e4" }, "book", "Proved: Black wins"],
    ["defend", { moves: "e2e4" }, "verdict", "Hold out as long as you can"],
    ["review", { pgn: `[Variant "Antichess"] [FEN "${TORNGREN}"] 1. h4` }, "review", "Show why"],
    ["study", { check: "quick" }, "study", "Sound: exactly one key"],
  ]) {
    await cut(page, route);
    await page.goto(addressOf(name, asked));
    await retry(page);
    await sees(page, words);
  }
});

test("so can the coach's own code, and the search for puzzles", SERVER_ONLY, async (t) => {
  const page = await openPage(t, table.browser, table.server.url, {});
  await divert(page, "/coach/page.js", (asked) => asked.abort());
  await page.goto(addressOf("review", { pgn: `[Variant "Antichess"] [FEN "${TORNGREN}"] 1. h4` }));
  await retry(page);
  await cut(page, "puzzles");
  await press(page, "Puzzles");
  await retry(page);
  await page.waitForURL(/puzzles\/.*source=own/);
});

test(
  "a move is seen to be judged, and is not lost if that or the reply fails",
  SERVER_ONLY,
  async (t) => {
    const page = await open(t, "drill", { fen: "8/7P/8/8/8/8/8/r7 w - - 0 6" }, {});
    await sees(page, "White to play and win");
    await press(page, "Hint");
    await sees(page, "Try h8=B");
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await divert(page, "/api/attempt", hold);
    await type(page, "h8=B");
    await sees(page, "Checking h8=B…");
    await (await held).abort();
    await cut(page, "position");
    await retry(page);
    await retry(page);
    await plies(page, 2);
  },
);

test("a request that is never answered is given up", SERVER_ONLY, async (t) => {
  const page = await open(t, "", {}, {});
  await page.clock.install();
  await divert(page, "/api/analysis", () => {});
  const stalled = page.waitForRequest("**/api/analysis");
  await page.goto(addressOf("analysis", { fen: TORNGREN }));
  await stalled;
  await page.clock.fastForward("00:21");
  await sees(page, "The table has not answered");
  await press(page, "Try again");
  await sees(page, "Proved: White wins");
});
