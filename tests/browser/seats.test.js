// How a player comes by a seat, and gets it back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newGame, openBoard, touchButton } from "./game-support.js";
import {
  assertAccessible,
  DESKTOP,
  LAN,
  plies,
  press,
  sees,
  tap,
  touch,
  useTable,
} from "./support.js";

const table = useTable(LAN);
const guestUrl = () => table.server.url.replace("127.0.0.1", "127.0.0.2");

test("a cut link says so, and spoils no seat that the browser has", async (t) => {
  const game = await newGame(table.server);
  const link = game.link(guestUrl(), "white");
  const page = await openBoard(t, table.browser, link.slice(0, -5));
  await sees(page, "This link opens no seat");
  assert.equal(await page.locator(".movable").count(), 0);

  const open = async (url) => {
    await page.goto(`${guestUrl()}/#/nowhere`);
    await page.locator(".page.empty").waitFor();
    await page.goto(url);
  };
  await open(link.replace(/te\/\w+$/, ""));
  await sees(page, "This link opens no seat");
  await open(link);
  await sees(page, "Your move");
  await open(link.slice(0, -5));
  await sees(page, "Your move");
  await touch(page, "e2", "e4");
  await plies(page, 1);
});

test("a wrong secret that the browser has kept gives way to the right one", async (t) => {
  const game = await newGame(table.server, { seating: "together" });
  const page = await openBoard(t, table.browser, `${table.server.url}/#/game/${game.id}`);
  const key = `largesse.1.game.${game.id}`;
  await page.evaluate((name) => localStorage.setItem(name, '{"held":{"white":"cut"}}'), key);
  await page.reload();
  await sees(page, "Ada to move");
  await touch(page, "e2", "e4");
  await plies(page, 1);
});

test("whoever offers a rematch and looks elsewhere has a seat at it", async (t) => {
  const game = await newGame(table.server);
  await game.act("black", "resignation");
  const page = await openBoard(t, table.browser, game.link(guestUrl(), "black"));
  await touchButton(page, "Rematch");
  await touchButton(page, "Play again");
  await sees(page, "You play White.");
  await page.getByRole("link", { name: "Ladder" }).click();
  await page.locator(".game").waitFor({ state: "detached" });
  const { rematch } = await game.act("white", "answers", { accept: true });
  await page.goto(`${guestUrl()}/#/game/${rematch.id}`);
  await sees(page, "Your move");
  await touch(page, "e2", "e4");
  await plies(page, 1);
});

test("after a restart on another port, the host hands both seats back", async (t) => {
  const { server, browser } = table;
  const game = await newGame(server);
  const desktop = await openBoard(t, browser, game.link(server.url, "white"), DESKTOP);
  const oldPort = server.port;
  while (server.port === oldPort) {
    await server.kill();
    server.port = 0;
    await server.start();
  }
  const phone = await openBoard(t, browser, `${guestUrl()}/#/game/${game.id}`);
  await touchButton(phone, "Your game?");
  await sees(phone, "Open this game on the computer that runs the table");

  await desktop.goto(`${server.url}/#/game/${game.id}`);
  await press(desktop, "Your game?");
  await press(desktop, "Ada");
  await assertAccessible(desktop, "the seat that is handed back");
  await press(desktop, "Play here");
  await sees(desktop, "Your move");
  await tap(desktop, "e2", "e4");
  for (const name of ["More", "Get a seat back", "Liv"]) await press(desktop, name);
  await phone.goto(await desktop.getByRole("textbox", { name: "A seat for Liv" }).inputValue());
  await sees(phone, "Your move");
  await touch(phone, "e7", "e5");
  await plies(desktop, 2);
});
