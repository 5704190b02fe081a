// The beginner's course, as a child meets it on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { follow } from "./coach-support.js";
import {
  assertAccessible,
  assertFitsScreen,
  ON_SITE,
  openPage,
  PHONE,
  press,
  sees,
  touch,
  useTable,
} from "./support.js";

const table = useTable();
const open = (t, path) => openPage(t, table.browser, `${table.server.url}/#/${path}`, PHONE);
const openStep = (t, name, step, moves = "") =>
  open(t, `coach/lesson/${new URLSearchParams({ name, step, moves })}`);

async function move(page, from, to) {
  await page.locator(`.movable[data-square=${from}]`).waitFor();
  await touch(page, from, to);
}

const starsOn = (page) =>
  page.locator(".star").evaluateAll((cells) => cells.map((cell) => cell.dataset.square));

test("the first page leads to the stars, and what is done is kept", async (t) => {
  const page = await open(t, "");
  await follow(page, "Learn to play");
  await sees(page, "Your first game");
  await assertAccessible(page, "the course");
  await follow(page, "Start here");
  await move(page, "b2", "b3");
  await move(page, "b3", "b6");
  await page.locator(".movable[data-square=b6]").waitFor();
  await page.reload();
  await sees(page, "Your move");
  assert.deepEqual(await starsOn(page), ["f6"]);
  await move(page, "b6", "f6");
  await sees(page, "3 moves. Can you do it in 2?");
  await assertFitsScreen(page);
  await assertAccessible(page, "a small game");
  await follow(page, "Lessons");
  await page.getByRole("link", { name: "The rook 1 of 3 done" }).waitFor();
  await follow(page, "Go on: The rook");
  await sees(page, "Step 2 of 3");
});

test("a failed mate shows the way out, and is tried again", async (t) => {
  const page = await openStep(t, "mate", 2);
  await move(page, "a7", "a8");
  await sees(page, "Check, but Black gets out");
  assert.equal(await page.locator(".arrows path").count(), 3);
  await press(page, "Try again");
  await move(page, "h1", "h8");
  await sees(page, "Well done!");
});

test("Black answers in a race, and a move can be taken back", async (t) => {
  const page = await openStep(t, "race", 1);
  await move(page, "a2", "a4");
  await page.locator(".movable[data-square=a4]").waitFor();
  await press(page, "Take back");
  await page.locator(".movable[data-square=a2]").waitFor();
  assert.equal(await page.locator(".last").count(), 0);
});

test("the hints mate the defender, and a first game follows", async (t) => {
  if (ON_SITE) table.server.sent.length = 0;
  const page = await openStep(t, "two-rooks", 1);
  for (let moves = 0; moves < 2; moves++) {
    await page.waitForURL((url) => (url.hash.match(/[a-h]\d[a-h]\d/g) ?? []).length === 2 * moves);
    await page.locator(".movable").first().waitFor();
    await press(page, "Hint");
    await sees(page, "Try R");
    const asked = new URLSearchParams(page.url().split("/").at(-1));
    const fen = "8/2k5/7R/8/8/8/8/4K1R1 w - -";
    const { move: best } = await table.server.api("quick-move", {
      variant: "chess",
      fen,
      moves: asked.get("moves") ?? "",
    });
    await move(page, best.slice(0, 2), best.slice(2));
  }
  await sees(page, "Well done!");
  if (ON_SITE) assert.doesNotMatch(JSON.stringify(table.server.sent), /data\//);

  await follow(page, "Lessons");
  await press(page, "Play chess");
  await move(page, "e2", "e4");
  const { odds, giver, black } = await table.server.stateOf(page);
  assert.deepEqual([odds, giver, black.level], ["queen", "black", 1]);
});
