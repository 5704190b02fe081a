// Whole games against the computer, from the set-up page, and each way of making a move.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertFitsScreen,
  choose,
  DESKTOP,
  drag,
  openGame,
  openPage,
  PHONE,
  plies,
  press,
  sees,
  square,
  tap,
  useTable,
} from "./support.js";

const table = useTable();
const PROMOTES = { fen: "8/P7/8/8/8/2k5/8/7R w - - 0 1" };
const MY_TURN_OR_THE_END = "[role=grid] .movable, .status.over";

/** Plays whatever the board offers, by pointer alone, until the game ends. */
async function playOut(page, pick) {
  for (;;) {
    await page.locator(MY_TURN_OR_THE_END).first().waitFor();
    const state = await table.server.stateOf(page);
    if (state.result !== "*") return state;
    const moves = state.pending?.moves ?? state.moves.map(({ uci }) => uci);
    const uci = await pick(moves, state);
    const shown = Number(await page.locator(".game").getAttribute("data-version"));
    if (shown !== state.version) continue;
    const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
    if (!state.pending) await tap(page, from, to);
    else if (state.pending.chooser !== state.turn) await tap(page, from);
    const answered = page.locator(`.game:not([data-version="${shown}"])`);
    const promote = page.locator(".promotions button").first();
    await answered.or(promote).first().waitFor();
    if (await promote.isVisible()) await promote.click();
    await answered.waitFor();
  }
}

async function begin(t, options, ...picks) {
  const page = await openPage(t, table.browser, table.server.url, options);
  for (const name of picks) await choose(page, name);
  await press(page, "Start the game");
  return page;
}

const spread = (moves, { plies: count }) => moves[(count * 7) % moves.length];

test("antichess against the computer, from one tap to the saved PGN", async (t) => {
  const page = await begin(t, DESKTOP);
  const state = await playOut(page, spread);
  assert.equal(state.variant, "antichess");
  await sees(page, /has no (pieces|move) left|Neither side|Fifty|three times/);
  await page.reload();
  await plies(page, state.plies);
  await press(page, "More");
  const download = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("link", { name: "Save PGN" }).click();
  assert.ok(
    readFileSync(await (await download).path(), "utf8")
      .trimEnd()
      .endsWith(state.result),
  );
});

test("Take Me against the computer, on a phone", async (t) => {
  const page = await begin(t, PHONE, "Take Me", "Black");
  const state = await playOut(page, spread);
  assert.deepEqual([state.variant, state.white.kind], ["takeme", "computer"]);
  await assertFitsScreen(page);
});

test("giving the computer rook odds", async (t) => {
  const page = await begin(t, DESKTOP, "Odds chess", /^Rook$/, /^You$/, /^4$/);
  // The king walks into the open, so that the game is short.
  const rash = (moves, state) => {
    const king = state.moves
      .filter(({ san }) => san[0] === "K")
      .sort((a, b) => b.uci[3] - a.uci[3]);
    return state.plies === 0 ? "e2e4" : (king[0]?.uci ?? moves[0]);
  };
  const state = await playOut(page, rash);
  assert.deepEqual([state.odds, state.giver], ["rook", "white"]);
  await sees(page, /Checkmate|Stalemate|Neither side|Fifty|three times/);
});

test("a compulsory capture is shown, insisted on, and made with one tap", async (t) => {
  const page = await openGame(t, table, { moves: "e3" });
  await drag(page, "b7", "b5");
  await sees(page, "You must capture.");
  assert.equal(
    await square(page, "b5").getAttribute("aria-label"),
    "b5, black pawn, can be captured",
  );
  await tap(page, "a2");
  await page.locator("#toast").getByText("You must capture.").waitFor();
  await tap(page, "b5");
  await plies(page, 3);
});

test("a pawn has five promotions in antichess, and four in Codrus", async (t) => {
  const page = await openGame(t, table, PROMOTES);
  await tap(page, "a7", "a8");
  assert.equal(await page.locator(".promotions button").count(), 5);
  await press(page, "white king");
  await sees(page, "a8=K");

  const { id } = await table.server.api("games", {
    variant: "codrus",
    seating: "together",
    fen: "8/P7/8/8/8/2k5/8/7K w - -",
  });
  await page.goto(`${table.server.url}/#/game/${id}`);
  await sees(page, "Codrus");
  await tap(page, "a7", "a8");
  assert.equal(await page.locator(".promotions button").count(), 4);
});

test("face to face, the owner picks the capturer and the mover the promotion", async (t) => {
  const terms = { variant: "takeme", seating: "facing", fen: "3r3k/2P5/8/8/8/8/8/3R4 w - - 0 1" };
  const page = await openGame(t, table, terms, PHONE);
  await tap(page, "d8");
  await page.locator(".place.far").getByText("Which piece takes yours on d8?").waitFor();
  assert.equal(await page.locator(".men.turned").count(), 1);
  await assertFitsScreen(page);
  await tap(page, "c7");
  await press(page, "white knight");
  await page.locator(".place.far").getByText("Your move").waitFor();
  assert.deepEqual((await table.server.stateOf(page)).history, ["c7d8n"]);
});

test("the keyboard alone plays, and each move is spoken", async (t) => {
  const page = await openGame(t, table, { variant: "chess" });
  const focused = () => page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  const tabTo = async (label) => {
    for (let tabs = 0; (await focused()) !== label; tabs++) {
      assert.ok(tabs < 30, `Tab never reaches ${label}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("e2, white pawn");
  for (const key of ["Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await focused(), "e4, possible move");
  await page.keyboard.press("Space");
  await page.getByRole("log").getByText("white pawn from e2 to e4").waitFor({ state: "attached" });
  await tabTo("Type a move");
  await page.keyboard.type("Nf6\n");
  await plies(page, 2);
  await tabTo("To the start");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await square(page, "g8").getAttribute("aria-label"), "g8, black knight");
});

test("a forced move is played unasked, for those who want that", async (t) => {
  const page = await openGame(t, table, { moves: "e3" }, {});
  await press(page, "Settings");
  await page.getByLabel("when there is only one").check();
  await press(page, "Close");
  await tap(page, "b7", "b5");
  await sees(page, "Bxb5");
  await press(page, "Take back");
  await press(page, "Accept");
  await plies(page, 2);
  await press(page, "Take back");
  await press(page, "Accept");
  await plies(page, 1);
});

test("the computer gives a hint, and the board flips", async (t) => {
  const page = await openGame(t, table, {
    variant: "chess",
    moves: "f3 e5 g4",
    white: { kind: "computer" },
  });
  const corner = () => page.getByRole("gridcell").first().getAttribute("data-square");
  await press(page, "Hint");
  await page
    .getByRole("log")
    .getByText("Hint: black queen from d8 to h4")
    .waitFor({ state: "attached" });
  assert.equal(await page.locator(".arrows path").count(), 1);
  assert.equal(await corner(), "h1");
  await press(page, "More");
  await press(page, "Flip board");
  assert.equal(await corner(), "a8");
  await drag(page, "d8", "h4");
  await sees(page, "You win!");
});

/** How many men the board really draws: one whose picture is missing has no size. */
const drawnMen = (page, count) =>
  page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll(".men use")].filter((man) => man.getBBox().width > 0).length ===
      wanted,
    count,
  );

test("the pieces are fetched until they come, and then never again", async (t) => {
  const page = await openGame(t, table, {}, {});
  let isCut = true;
  await page.route("**/standard.svg", (route) => (isCut ? route.abort() : route.continue()));
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().endsWith(".svg")),
    page.reload(),
  ]);
  isCut = false;
  await drawnMen(page, 32);

  isCut = true;
  const asked = [];
  page.on(
    "request",
    (request) => request.url().includes("standard.svg") && asked.push(request.url()),
  );
  await tap(page, "e2", "e3");
  await plies(page, 1);
  await drag(page, "b7", "b5");
  await plies(page, 2);
  await press(page, "More");
  await press(page, "Flip board");
  await drawnMen(page, 32);
  assert.deepEqual(asked, []);
});
