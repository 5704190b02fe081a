// A desktop at the host's address and a phone at the guests' address.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsScreen,
  choose,
  drag,
  LAN,
  openPage,
  PHONE,
  plies,
  press,
  sees,
  square,
  tap,
  useTable,
} from "./support.js";

const table = useTable(LAN);

async function setUp(desktop) {
  await choose(desktop, "Odds chess");
  await choose(desktop, "Another device");
  await desktop.getByLabel("Your name").fill("Ingrid");
  await desktop.getByLabel("Your friend’s name").fill("<b>Liv</b>");
  await choose(desktop, /^Rook$/);
  await choose(desktop, "Ingrid");
  await choose(desktop, "One each");
  await desktop.getByLabel("Minutes").first().fill("5");
  await desktop.getByLabel("Minutes").last().fill("20");
  await press(desktop, "Start the game");
  await desktop.getByRole("img", { name: "QR code" }).waitFor();
  await assertAccessible(desktop, "the invitation");
  const links = await Promise.all(
    ["A seat for <b>Liv</b>", "For watching"].map((name) =>
      desktop.getByRole("textbox", { name }).inputValue(),
    ),
  );
  await press(desktop, "Done");
  return links;
}

test("a clocked odds game, through a takeback, a restart and a rematch at new odds", async (t) => {
  const { server, browser } = table;
  const desktop = await openPage(t, browser, server.url);
  const [seatLink, watchLink] = await setUp(desktop);
  assert.match(seatLink, /^http:\/\/127\.0\.0\.2:/);
  const phone = await openPage(t, browser, seatLink, PHONE);
  await sees(phone, "Ingrid to move");
  assert.equal(phone.url(), watchLink);
  assert.deepEqual(await phone.getByRole("timer").allTextContents(), ["5:00", "20:00"]);
  const both = (count) => Promise.all([plies(desktop, count), plies(phone, count)]);

  await tap(phone, "e7", "e5"); // a premove
  await drag(desktop, "e2", "e4");
  await both(2);
  await tap(desktop, "f1", "c4");
  await both(3);
  await tap(phone, "d8", "h4");
  await both(4);
  await press(phone, "Take back");
  await sees(desktop, "<b>Liv</b> asks to take a move back");
  await assertFitsScreen(phone);
  await press(desktop, "Accept");
  await both(3);

  const before = await server.stateOf(desktop);
  await server.kill();
  await sees(phone, "No contact with the table");
  await server.start();
  await phone.locator(".player.near .clock.running").waitFor();
  await desktop.locator(".player.far .clock.running").waitFor();
  const after = await server.stateOf(desktop);
  assert.deepEqual([after.history, after.clock.white], [before.history, before.clock.white]);

  await tap(phone, "b8", "c6");
  await both(4);
  const watcher = await openPage(t, browser, watchLink, {});
  await sees(watcher, "You are watching.");
  await tap(watcher, "d1", "h5");
  assert.equal(await watcher.locator(".selected, .premove, .toolbar .resign-icon").count(), 0);

  // The phone sleeps through a move, and catches up when it wakes.
  const setHidden = (hidden) =>
    phone.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await tap(desktop, "d1", "h5");
  await plies(watcher, 5);
  await setHidden(false);
  await both(5);
  await tap(phone, "g8", "f6");
  await both(6);
  await tap(desktop, "h5", "f7");
  await sees(desktop, "You win!");
  await sees(phone, "Ingrid wins");

  await press(phone, "Rematch");
  await sees(phone, "Suggested next: Ingrid gives two knights.");
  await assertAccessible(phone, "the rematch");
  await press(phone, "Play again");
  await sees(desktop, "Ingrid gives two knights.");
  await press(desktop, "Accept");
  await Promise.all([sees(phone, "Your move"), sees(watcher, "Odds: Two knights")]);
  assert.equal(await square(phone, "b8").getAttribute("aria-label"), "b8");
  await tap(phone, "d2", "d4");
  await both(1);
  await tap(desktop, "d7", "d5");
  await both(2);
  const { odds, giver, white, black } = await server.stateOf(phone);
  assert.deepEqual(
    [odds, giver, white.time, black.name, black.time],
    ["two-knights", "black", 1200, "Ingrid", 300],
  );
});
