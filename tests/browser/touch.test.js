// The board and its dialogs under a finger, which stays down while the page changes.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  centreOf,
  drag,
  openGame,
  openPage,
  PHONE,
  PHONE_SIZES,
  plies,
  sees,
  square,
  touch,
  touchWhile,
  useTable,
} from "./support.js";

const table = useTable();
const named = (page, name) => page.getByRole("button", { name, exact: true }).last();
const opened = (page) => () => page.getByRole("dialog").waitFor();
const history = async (page) => (await table.server.stateOf(page)).history;

test("the touch that opens the promotions picks none of them", async (t) => {
  const page = await openGame(t, table, { fen: "7k/8/8/8/8/7K/4p3/8 b - - 0 1" }, PHONE);
  for (const size of PHONE_SIZES) {
    await page.setViewportSize(size);
    await touch(page, "e2");
    await touchWhile(page, "e1", opened(page));
    assert.equal(await page.locator(".promotions button").count(), 5, JSON.stringify(size));
    await touch(page, named(page, "Close"));
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  await touch(page, "e2", "e1", named(page, "black rook"));
  await plies(page, 1);
  assert.deepEqual(await history(page), ["e2e1r"]);
});

test("in Take Me the owner's touch leaves the promotion to the mover", async (t) => {
  const terms = { variant: "takeme", fen: "8/R7/8/8/8/8/3p1p2/4N3 b - - 0 1" };
  const page = await openGame(t, table, terms, PHONE);
  await page.setViewportSize({ width: 360, height: 740 });
  await touch(page, "e1");
  await page.getByText("Which piece takes yours on e1?").waitFor();
  await touchWhile(page, "d2", opened(page));
  assert.equal(await page.locator(".promotions button").count(), 5);
  await touch(page, named(page, "black king"));
  await plies(page, 1);
  assert.deepEqual(await history(page), ["d2e1k"]);
});

test("the touch that dismisses a dialog does not press what lies beneath", async (t) => {
  const page = await openGame(t, table, {}, PHONE);
  const resign = await centreOf(page, named(page, "Resign"));
  await touch(page, named(page, "More"));
  await opened(page)();
  await touch(page, resign);
  await page.getByRole("dialog", { name: "More" }).waitFor({ state: "detached" });
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a key that is held opens the promotions, and picks none", async (t) => {
  const page = await openGame(t, table, { fen: "8/P7/8/8/8/2k5/8/7R w - - 0 1" }, PHONE);
  await square(page, "a7").press("Enter");
  await square(page, "a8").focus();
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await page.locator(".promotions button").count(), 5);
  await page.keyboard.press("Enter");
  await plies(page, 1);
});

test("a pawn is taken en passant by a touch on it, or by a move onto it", async (t) => {
  const ways = [
    (page) => touch(page, "b5"),
    (page) => touch(page, "a5", "b5"),
    (page) => touch(page, "a5", "b6"),
    (page) => drag(page, "a5", "b5"),
  ];
  for (const [index, take] of ways.entries()) {
    const page = await openGame(t, table, { moves: "a4 h6 a5 b5" }, PHONE);
    await page.setViewportSize(PHONE_SIZES[index]);
    await take(page);
    await plies(page, 5);
    assert.equal((await history(page)).at(-1), "a5b6");
  }
});

test("of two pawns that can take en passant, Take Me's owner picks, and otherwise the mover", async (t) => {
  const fen = "7k/8/8/PpP5/8/8/8/7K w - b6 0 2";
  let page = await openGame(t, table, { variant: "takeme", fen }, PHONE);
  await touch(page, "b5");
  await sees(page, "Which piece takes yours on b5?");
  await touch(page, "c5");
  await plies(page, 1);
  assert.deepEqual(await history(page), ["c5b6"]);

  page = await openGame(t, table, { fen }, PHONE);
  await touch(page, "b5");
  await sees(page, "Several pieces can take it.");
  await touch(page, "c5", "b5");
  await plies(page, 1);
  assert.deepEqual(await history(page), ["c5b6"]);
});

test("a premove is played after the reply, but not after a takeback", async (t) => {
  const { id, seats } = await table.server.api("games", { variant: "chess", seating: "apart" });
  const black = (route, fields) =>
    table.server.api(`games/${id}/${route}`, { seat: seats.black, ...fields });
  const page = await openPage(
    t,
    table.browser,
    `${table.server.url}/#/game/${id}/white/${seats.white}`,
    PHONE,
  );
  const premove = async () => {
    await plies(page, 1);
    await touch(page, "d2", "d4");
    await page.locator("[data-square=d4].premove").waitFor();
  };
  await touch(page, "e2", "e4");
  await premove();
  await touch(page, named(page, "Take back"));
  await named(page, "Withdraw").waitFor();
  await black("answers", { accept: true });
  await page.locator("[data-square=e2].movable").waitFor();
  assert.equal(await page.locator(".premove").count(), 0);

  await touch(page, "c2", "c4");
  await premove();
  await black("moves", { move: "e5" });
  await plies(page, 3);
  assert.deepEqual(await history(page), ["c2c4", "e7e5", "d2d4"]);
});

test("a click outlasts a redraw of its button, and does not pass to another", async (t) => {
  const page = await openPage(t, table.browser, `${table.server.url}/#/ladder`);
  const draw = (label) =>
    page.evaluate(async (text) => {
      const { button } = await import(new URL("common/controls.js", document.baseURI));
      window.clicks ??= [];
      const fresh = button(text, () => window.clicks.push(text));
      document.querySelector(".page").replaceChildren(fresh);
    }, label);
  for (const whileDown of ["Keep", "Drop", undefined]) {
    await draw("Keep");
    await page.mouse.move(...(await centreOf(page, named(page, "Keep"))));
    await page.mouse.down();
    if (whileDown) await draw(whileDown);
    await page.mouse.up();
  }
  assert.deepEqual(await page.evaluate(() => window.clicks), ["Keep", "Keep"]);
});
