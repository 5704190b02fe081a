// What the game's page says and offers, under a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NAMES, newGame, occupant, openBoard, touchButton } from "./game-support.js";
import {
  assertFitsScreen,
  openGame,
  PHONE,
  PHONE_SIZES,
  plies,
  sees,
  touch,
  useTable,
} from "./support.js";

const table = useTable();
const CLOCKS = { white: { name: "Ada", time: 3000 }, black: { name: "Liv", time: 3000 } };
const SCREENS = [...PHONE_SIZES, { width: 800, height: 600 }, { width: 1024, height: 768 }];

async function sitAsWhite(t, terms) {
  const game = await newGame(table.server, terms);
  return [game, await openBoard(t, table.browser, game.link(table.server.url, "white"))];
}

/** Each pair of the page's parts that cover one another, and each part that leaves the screen. */
const collisions = (page) =>
  page.evaluate(() => {
    const parts =
      ".stage > .board, .player, .status .words, .status .row > *, .toolbar > *, .scoresheet";
    const boxes = [...document.querySelectorAll(parts)]
      .map((part) => [part.textContent || part.className, part.getBoundingClientRect()])
      .filter(([, box]) => box.width > 0);
    const ceiling = document.querySelector("#masthead").getBoundingClientRect().bottom;
    const isOff = ({ left, right, top, bottom }) =>
      Math.max(-left, ceiling - top, right - innerWidth, bottom - innerHeight) > 1;
    const overlap = (a, b) =>
      Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
    return boxes.flatMap(([name, box], index) => [
      ...(isOff(box) ? [name] : []),
      ...boxes
        .slice(0, index)
        .flatMap(([other, its]) => (overlap(box, its) ? [`${name} / ${other}`] : [])),
    ]);
  });

async function assertTidyOnEveryScreen(page) {
  for (const size of [...SCREENS, PHONE.viewport]) {
    await page.setViewportSize(size);
    assert.deepEqual(await collisions(page), [], `${size.width} by ${size.height}`);
    await assertFitsScreen(page);
  }
}

test("the players agree to pause, and either goes on", async (t) => {
  const [game, page] = await sitAsWhite(t, { ...CLOCKS, moves: "e4 e5" });
  await touchButton(page, "More");
  await touchButton(page, "Pause");
  await sees(page, "Ada asks for a pause");
  await game.act("black", "answers", { accept: true });
  await sees(page, "The game is paused");
  await page.reload();
  await sees(page, "The game is paused");
  assert.equal(await page.locator(".clock.running").count(), 0);
  await touchButton(page, "Go on");
  await page.locator(".player.near .clock.running").waitFor();
});

test("a takeback drops the premove", async (t) => {
  const [game, page] = await sitAsWhite(t, { moves: "e4" });
  await touch(page, "d2", "d4");
  await page.locator(".premove").first().waitFor();
  await touchButton(page, "Take back");
  await sees(page, "Ada asks to take a move back");
  await game.act("black", "answers", { accept: true });
  await sees(page, "Your move");
  await touch(page, "c2", "c4");
  assert.deepEqual((await game.until((state) => state.plies === 1)).history, ["c2c4"]);
});

test("an earlier position does not ask for a move", async (t) => {
  const [, page] = await sitAsWhite(t, { moves: "e4 e5" });
  await touchButton(page, "One move back");
  await sees(page, "An earlier position");
  assert.equal(await page.getByText("Your move").count(), 0);
  await touchButton(page, "Back to the game");
  await sees(page, "Your move");
  assert.equal(await occupant(page, "e5"), "black pawn");
});

test("a hint names its promotion", async (t) => {
  const fen = "6nb/5Ppk/7p/7P/8/8/8/K7 w - - 0 1"; // f8=N is mate
  const [, page] = await sitAsWhite(t, { fen, white: { hints: true } });
  await touchButton(page, "Hint");
  await sees(page, "Hint: promote to a white knight.");
});

test("a rematch offer says who plays which colour", async (t) => {
  const [game, page] = await sitAsWhite(t, {});
  await game.act("black", "resignation");
  await game.act("black", "offers", { offer: "rematch" });
  await sees(page, "You play Black.");
  await game.act("black", "offers", { offer: "rematch", swap: false, odds: "two-knights" });
  await sees(page, "Ada gives two knights. You play White.");
  await assertTidyOnEveryScreen(page);
});

test("playing on from a checkmate starts before it", async (t) => {
  const page = await openGame(t, table, { variant: "chess", moves: "f3 e5 g4 Qh4" }, PHONE);
  const finished = page.url();
  await touchButton(page, "More");
  await touchButton(page, "Play on from here");
  await touchButton(page, "Start the game");
  await page.waitForURL((url) => url.hash.startsWith("#/game/") && url.href !== finished);
  const { start } = await table.server.stateOf(page);
  assert.equal(start, "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2");
});

test("face to face, nothing overlaps, dialogs face their player, and the game replays", async (t) => {
  const terms = { variant: "chess", seating: "facing", moves: "f3 e5 g4", ...NAMES, ...CLOCKS };
  const page = await openGame(t, table, terms, PHONE);
  const [near, far] = [".place.near", ".place.far"].map((place) => page.locator(place));
  const rotation = (selector) =>
    page.locator(selector).evaluate((it) => getComputedStyle(it).rotate);
  await touchButton(page, "Draw", far);
  await sees(page, "Liv offers a draw");
  await assertTidyOnEveryScreen(page);
  await touchButton(page, "Decline", near);
  await sees(page, "No draw");
  assert.equal(await rotation("#toast"), "180deg");

  await touchButton(page, "More");
  await touchButton(page, "Earlier moves");
  await sees(page, "An earlier position");
  await assertTidyOnEveryScreen(page);
  await touchButton(page, "Back to the game", far);
  await touch(page, "d8", "h4");
  await plies(page, 4);
  await assertTidyOnEveryScreen(page);
  await touchButton(page, "One move back");
  assert.equal(await occupant(page, "d8"), "black queen");

  await touchButton(page, "Rematch", far);
  assert.equal(await rotation("dialog"), "180deg");
  await touchButton(page, "Close");
  await touchButton(page, "Rematch", near);
  assert.equal(await rotation("dialog"), "none");
});
