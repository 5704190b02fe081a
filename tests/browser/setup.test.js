// The set-up page's own positions: from the editor, and from "Play on from here".

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  choose,
  openGame,
  openPage,
  PHONE,
  PHONE_SIZES,
  press,
  sees,
  square,
  touch,
  useTable,
} from "./support.js";

const table = useTable();
const isChosen = (page, name) => page.getByRole("radio", { name }).first().isChecked();
const editedFen = (page) => page.getByLabel("FEN").inputValue();

async function backToSetUp(page) {
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.waitForFunction(() => document.querySelector(".setup:not(.old)"));
}

async function startedGame(page) {
  await press(page, "Start the game");
  await square(page, "a1").waitFor();
  return table.server.stateOf(page);
}

test("a position played on from lasts for that visit, and leaves the set-up as it was", async (t) => {
  const page = await openGame(t, table, { variant: "codrus", moves: "e3" }, PHONE);
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "resigned");
  const { fen } = await table.server.stateOf(page);
  await press(page, "More");
  await press(page, "Play on from here");
  await choose(page, "Side by side");
  await page.reload();
  const game = await startedGame(page);
  assert.deepEqual([game.variant, game.start], ["codrus", fen]);

  await page.goBack();
  assert.ok(await isChosen(page, "Your own"));
  await page.locator(".setup").evaluate((form) => form.classList.add("old"));
  await backToSetUp(page);
  for (const name of [/^Antichess/, "Usual", /^White$/, "Side by side"])
    assert.ok(await isChosen(page, name), String(name));
});

test("no game starts from a position in which it is over", async (t) => {
  const asked = new URLSearchParams({ variant: "antichess", fen: "8/8/8/8/8/8/8/k7 w - - 0 9" });
  const page = await openPage(t, table.browser, `${table.server.url}/#/setup/${asked}`, PHONE);
  const before = await table.server.api("games");
  await page.locator(".rules").getByText("The game is already over").waitFor();
  await press(page, "Start the game");
  await page.locator("#toast").getByText("The game is already over").waitFor();
  assert.deepEqual(await table.server.api("games"), before);
});

test("the editor's work outlasts a touch outside, Close, a reload and a change of game", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, PHONE);
  await page.setViewportSize({ width: 390, height: 844 });
  await choose(page, "Your own");
  await press(page, "Edit the position");
  const usual = await editedFen(page);
  await touch(page, "e4", [2, 2]);
  assert.equal(await page.getByRole("dialog").count(), 1);
  const edited = await editedFen(page);
  assert.match(edited, /\/4P3\//);

  await press(page, "Close");
  await page.reload();
  await choose(page, "Giveaway");
  await choose(page, "Your own");
  await press(page, "Edit the position");
  assert.equal(await editedFen(page), edited);
  await press(page, "Discard the changes");
  assert.equal((await editedFen(page)).split(" ")[0], usual.split(" ")[0]);

  const ending = "8/8/8/3r4/8/8/8/RN6 w - - 0 1";
  await page.getByLabel("FEN").fill(ending);
  await press(page, "Use it");
  await choose(page, "Odds chess");
  await sees(page, "Each side needs a king.");
  for (const name of ["Usual", "Suicide", "Your own", "Side by side"]) await choose(page, name);
  await choose(page, "Take Me");
  const game = await startedGame(page);
  assert.deepEqual([game.variant, game.start], ["takeme", ending]);

  await backToSetUp(page);
  assert.ok(await isChosen(page, "Usual"));
  await choose(page, "Your own");
  await press(page, "Edit the position");
  assert.equal(await editedFen(page), ending);
});

test("the editor's whole board is in reach on every phone, upright or on its side", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, PHONE);
  await choose(page, "Your own");
  await press(page, "Edit the position");
  for (const size of PHONE_SIZES) {
    await page.setViewportSize(size);
    await page.getByLabel("FEN").evaluate((box) => {
      box.value = "8/8/8/8/8/8/8/8";
      box.dispatchEvent(new Event("input"));
    });
    await sees(page, "The board is empty.");
    await touch(page, "h1");
    assert.match(await editedFen(page), /\/7P w/, JSON.stringify(size));
    await sees(page, "A pawn cannot stand");
  }
});

test("a rematch that was accepted meanwhile is there to continue", async (t) => {
  const { id, seats } = await table.server.api("games", { variant: "giveaway", seating: "apart" });
  const black = (route, fields) =>
    table.server.api(`games/${id}/${route}`, { seat: seats.black, ...fields });
  await black("resignation");
  const url = `${table.server.url}/#/game/${id}/white/${seats.white}`;
  const page = await openPage(t, table.browser, url, PHONE);
  await press(page, "Rematch");
  await page.getByRole("dialog").locator(".primary").click();
  await sees(page, "Withdraw");
  await page.getByRole("link", { name: "Ladder", exact: true }).click();
  await page.locator(".game").waitFor({ state: "detached" });
  const { rematch } = await black("answers", { accept: true });
  await backToSetUp(page);
  assert.equal(await page.locator(`.unfinished a[href$="${rematch.id}"]`).count(), 1);
});
