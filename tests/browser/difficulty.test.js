// What the table chooses by itself: the computer's level or odds, and its pace.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFitsScreen,
  choose,
  openPage,
  PHONE,
  plies,
  press,
  sees,
  tap,
  useTable,
} from "./support.js";

const table = useTable();

async function resign(page) {
  await sees(page, "Your move");
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "resigned");
}

test("left to choose, the table makes it easier after each loss, and says so", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, PHONE);
  await choose(page, "Odds chess");
  await page.getByLabel("Your rating").fill("900");
  await sees(page, "To begin with: level 3.");
  await press(page, "Start the game");
  await resign(page);
  await sees(page, "The next game is easier.");
  await assertFitsScreen(page);
  await page.reload();
  await press(page, "Rematch");
  await sees(page, "You lost your last game. So the next is easier: level 2.");
  await press(page, "Play again");
  await plies(page, 1);
  assert.equal((await table.server.stateOf(page)).white.level, 2);
  await resign(page);

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await sees(page, "You have lost 2 in a row. So the next is easier: level 1");
  await page.getByLabel("Your name").fill("Newcomer");
  await sees(page, "To begin with: level 3.");
  await choose(page, /^5$/);
  assert.equal(await page.getByText("To begin with").count(), 0);
});

test("two players of antichess get advice, a suggestion for the rematch and ranks", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, PHONE);
  await choose(page, "Side by side");
  const fields = {
    "Your name": "Liv",
    "friend’s name": "Ola",
    "Your rating": "2000",
    "friend’s rating": "800",
  };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await sees(page, "Liv gives a head start");
  await choose(page, "King and pawns");
  await choose(page, "Liv");
  await press(page, "Start the game");
  await sees(page, "9 pieces left");
  await press(page, "Resign");
  await press(page, "Resign");
  await press(page, "Rematch");
  await sees(page, "Suggested next: Liv gives a head start (no rooks or knights).");
  await press(page, "Play again");
  await sees(page, "12 pieces left");
  const { variant, giver, black } = await table.server.stateOf(page);
  assert.deepEqual([variant, giver, black.name, black.rating], ["antichess", "black", "Liv", 2000]);

  await page.getByRole("link", { name: "Ladder", exact: true }).click();
  await sees(page, "Needs from Liv");
  await choose(page, /^Chess$/);
  await sees(page, "Not yet ranked");
});

test("the computer's pace is asked for with each move, as the settings say", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, { ...PHONE });
  await press(page, "Settings");
  await page.getByLabel("Let the computer take a moment").check();
  await page.keyboard.press("Escape");
  await press(page, "Start the game");
  await sees(page, "Your move");
  await tap(page, "a2");
  const before = performance.now();
  await tap(page, "a3");
  await plies(page, 2);
  assert.ok(performance.now() - before >= 400);
});
