// A phone whose connection is cut, or stalls without a word.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { newGame, occupant, openBoard, touchButton } from "./game-support.js";
import { Relay } from "./relay.js";
import { assertFitsScreen, drag, phone, plies, sees, touch, useTable } from "./support.js";

const table = useTable();
const CLOCKS = { white: { name: "Ada", time: 3000 }, black: { name: "Liv", time: 3000 } };
const AGAINST_COMPUTER = { white: CLOCKS.white, black: { kind: "computer" }, moves: "e4 e5" };
const NO_CONTACT = "No contact with the table";

/** White sits at a phone behind a relay. */
async function sitDown(t, terms, options) {
  const game = await newGame(table.server, terms);
  const relay = await Relay.open(t, table.server);
  const device = { ...phone(360, 640), ...options };
  const page = await openBoard(t, table.browser, game.link(relay.url, "white"), device);
  return { game, relay, page };
}

const myClock = (page) => page.locator(".player.near .clock");

async function secondsShown(page) {
  const [minutes, seconds] = (await myClock(page).textContent()).split(":").map(Number);
  return minutes * 60 + seconds;
}

/** The pieces that take up room on the screen: one whose picture is missing takes none. */
const piecesDrawn = (page) =>
  page
    .locator(".men g[data-piece]")
    .evaluateAll((pieces) => pieces.filter((piece) => piece.getBBox().width > 0).length);

// These mostly wait for silence to be noticed, and so they wait together.
describe("a bad connection", { concurrency: 3, timeout: 600000 }, () => {
  test("in a stall the clock runs, the opponent hears and pauses, and the move is resent", async (t) => {
    const { game, relay, page } = await sitDown(t, { ...CLOCKS, moves: "e4 e5" });
    const other = await openBoard(t, table.browser, game.link(table.server.url, "black"));
    await page.locator(".player.near .clock.running").waitFor();
    relay.stall();
    await drag(page, "g1", "f3");
    await sees(page, "Your move will be sent again. The clocks keep running.");
    assert.equal(await occupant(page, "g1"), "white knight");
    assert.equal(await page.locator(".arrows path").count(), 1);
    await assertFitsScreen(page);

    await sees(other, "They have lost contact or left the page.");
    const most = (await game.state()).clock.white / 1000;
    await page.waitForFunction((limit) => {
      const [minutes, seconds] = document.querySelector(".near .clock").textContent.split(":");
      return minutes * 60 + Number(seconds) < limit;
    }, most);
    await touchButton(other, "Pause");
    await sees(other, "The game is paused");

    relay.mend();
    await Promise.all([plies(page, 3), plies(other, 3), sees(other, "Your move")]);
    const { history, clock } = await game.state();
    assert.deepEqual([history.at(-1), clock.running], ["g1f3", "black"]);

    // The first copy turns up at last, when the same move would be legal again.
    await game.act("white", "offers", { offer: "takeback" });
    await game.act("black", "answers", { accept: true });
    const { heldBack } = relay.lines.find((line) => line.heldBack.includes("g1f3"));
    const body = heldBack.split("\r\n\r\n").at(-1);
    await assert.rejects(table.server.api(`games/${game.id}/moves`, body), /409/);
    await plies(page, 2);
  });

  test("against the computer, the clock waits through a cut and while the page is closed", async (t) => {
    const { game, relay, page } = await sitDown(t, AGAINST_COMPUTER);
    await page.locator(".player.near .clock.running").waitFor();
    relay.cut();
    await sees(page, "Trying again. Your clock will wait.");
    const { clock } = await game.until((state) => state.clock.paused);
    const shown = await secondsShown(page);
    await new Promise((resolve) => setTimeout(resolve, 1100));
    assert.equal(await secondsShown(page), shown);
    assert.deepEqual((await game.state()).clock, clock);

    relay.mend();
    await game.until((state) => state.clock.running === "white");
    await page.close();
    assert.deepEqual((await game.until((state) => state.clock.paused)).away, ["white"]);
  });

  test("a stream that alone has stalled is replaced", async (t) => {
    const { game, relay, page } = await sitDown(t, { moves: "e4" });
    const streams = () => relay.lines.filter((line) => line.isStream && !line.isStalled);
    await game.until(() => streams().length > 0);
    streams().forEach((line) => (line.isStalled = true));
    await game.play("e5");
    await plies(page, 2);
    await game.until(() => streams().length > 0);
  });

  test("a move whose answer was lost is played once", async (t) => {
    const { game, relay, page } = await sitDown(t, {});
    relay.onRequest = (text) => text.includes("e2e4") && relay.stall();
    await touch(page, "e2", "e4");
    await game.until((state) => state.plies === 1);
    await sees(page, NO_CONTACT);
    await game.play("e5");
    relay.cut();
    relay.mend();
    await plies(page, 2);
    await sees(page, "Your move");
    await touchButton(page, "Take back");
    await game.until((state) => state.offer);
    await game.act("black", "answers", { accept: true });
    await plies(page, 0);
    await touch(page, "d2", "d4");
    assert.deepEqual((await game.until((state) => state.plies === 1)).history, ["d2d4"]);
  });

  test("the pieces stay when contact drops as a move arrives", async (t) => {
    const motion = { reducedMotion: "no-preference" };
    const { game, relay, page } = await sitDown(t, { moves: "e4" }, motion);
    relay.onReply = (text) => text.includes('"last":{"uci":"e7e5"') && relay.stall();
    await game.play("e5");
    await plies(page, 2);
    relay.cut();
    await sees(page, NO_CONTACT);
    await page.locator('.men g[data-square="e5"]').waitFor({ state: "attached" });
    assert.equal(await piecesDrawn(page), 32);
    await page.getByRole("button", { name: "One move back" }).click();
    await page.locator('.men g[data-square="e7"]').waitFor({ state: "attached" });
    assert.equal(await piecesDrawn(page), 32);
  });
});
