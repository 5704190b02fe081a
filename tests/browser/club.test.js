// A club on wooden boards, run from the teacher's phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { reachAndTouch, touchButton } from "./game-support.js";
import {
  assertAccessible,
  choose,
  openPage,
  PHONE,
  press,
  sees,
  Server,
  useTable,
} from "./support.js";

const table = useTable();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFileSync(await file.path(), "utf8");
}

test("a family that opens no club fetches none of it", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, PHONE);
  assert.deepEqual(await page.getByRole("navigation").getByRole("link").allTextContents(), [
    "Play",
    "Games",
    "Ladder",
    "Coach",
  ]);
  const fetched = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  const texts = await Promise.all(
    fetched.filter((url) => /\.(js|css)$/.test(url)).map(async (url) => (await fetch(url)).text()),
  );
  assert.ok(texts.some((text) => text.includes("The club ladder")));
  assert.ok(!texts.some((text) => /Cross-table|small-board/.test(text)));
});

test("an all-play-all, from a spreadsheet to paper and an export", async (t) => {
  const { server, browser } = table;
  const page = await openPage(t, browser, `${server.url}/#/club`, PHONE);
  await touchButton(page, "Add players");
  const csv =
    "\ufeffKlasse 5B;;\r\n\r\nFornavn;Etternavn;Rating\r\nÅse;Berg;1 800\r\n=1+1;;1100\r\nBo;Li;x\r\n";
  await page
    .getByLabel("Or choose")
    .setInputFiles({ name: "5b.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await sees(page, "Row 6: “x” is not a rating");
  await page.getByLabel("Type or paste").fill(csv.replace(";x", ";1100"));
  await touchButton(page, "Add");
  await follow(page, "New tournament");
  await choose(page, /^All-play-all/);
  await assertAccessible(page, "a new tournament");
  await touchButton(page, "Open the tournament");

  await touchButton(page, "Pair round 1");
  await follow(page, "Slips");
  await sees(page, "Åse Berg takes off:");
  assert.deepEqual(await page.locator(".men-list li").allTextContents(), [
    "white rook a1",
    "white queen d1",
  ]);
  await assertAccessible(page, "the slips");
  await page.goBack();
  await touchButton(page, "More");
  await touchButton(page, "Undo the last pairings");
  await page.getByRole("dialog", { name: "Undo the last pairings?" }).waitFor();
  await touchButton(page, "Undo the last pairings");
  for (const round of [1, 2, 3]) {
    await touchButton(page, `Pair round ${round}`);
    await sees(page, "1 game is in play.");
    if (round === 2) await page.reload();
    await reachAndTouch(page, page.getByRole("button", { name: "Board 1:" }));
    await touchButton(page, "A draw");
  }
  await touchButton(page, "Finish the tournament");
  await sees(page, "Finished");
  await follow(page, "Cross-table");
  await sees(page, "− Queen and rook");
  await assertAccessible(page, "the cross-table");
  assert.equal(
    await download(page, "Table as CSV"),
    "\ufeffNo.,Name,1,2,3,Points,S–B,Place\r\n1,'=1+1,×,½,½,1,1,1\r\n2,Åse Berg,½,×,½,1,1,1\r\n3,Bo Li,½,½,×,1,1,1\r\n",
  );
  assert.equal((await download(page, "PGN")).match(/\[Round "[123]\.1"\]/g).length, 3);

  await follow(page, "Club");
  await touchButton(page, "Enter a result");
  await page.getByLabel("White", { exact: true }).fill("Bo Lii");
  await page.getByLabel("Black", { exact: true }).fill("åse berg");
  await sees(page, "“Bo Lii” is not on the roster.");
  await touchButton(page, "Bo Lii wins");
  await sees(page, "Bo Lii – åse berg");
  await follow(page, "3 players");
  await touchButton(page, "Change Bo Lii");
  await page.getByLabel("Is the same player as").selectOption("Bo Li");
  await touchButton(page, "Merge");
  await page.getByText("Other names in games").waitFor({ state: "detached" });
  await assertAccessible(page, "the roster");
  await follow(page, "Bo Li");
  await sees(page, "After 3 games");
  assert.equal(await page.getByRole("button", { name: /^Correct/ }).count(), 3);
  await assertAccessible(page, "a player's page");

  await follow(page, "Games");
  const other = await new Server().start();
  t.after(() => other.close());
  assert.equal((await other.api("import", await download(page, "Export"))).imported, 4);
  const [{ id }] = (await server.api("club")).tournaments;
  for (const route of ["players", "ladder", `tournaments/${id}`])
    assert.deepEqual(await other.api(route), await server.api(route), route);
});
