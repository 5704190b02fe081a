// The site loses nothing: to a killed browser, a second tab, a full disk or a later version.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { listed } from "../coach-support.js";
import { callIn, readDatabase } from "../site-support.js";
import {
  assertAccessible,
  chromiumOptions,
  newTab,
  plies,
  press,
  sees,
  Server,
  tap,
  USUAL_BROWSER,
} from "../support.js";
import { beginGame, useSite } from "./support.js";

const table = useSite();
const SAMPLE = JSON.parse(readFileSync(new URL("../../samples/site-1.json", import.meta.url)));

test("killing the browser as a move shows loses nothing", async (t) => {
  const profile = mkdtempSync(join(tmpdir(), "largesse-"));
  const launch = () =>
    chromium.launchPersistentContext(profile, { ...chromiumOptions(), ...USUAL_BROWSER });
  let browser = await launch();
  t.after(async () => {
    await browser.close();
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });
  const page = await newTab(browser);
  await page.goto(`${table.site.url}/#/games`);
  await beginGame(page, { moves: "e3" });
  const address = page.url();
  const devtools = await browser.browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  await tap(page, "b7", "b5");
  await plies(page, 2);
  for (const { id } of processInfo) process.kill(id, "SIGKILL");
  await once(browser, "close");

  browser = await launch();
  const again = await newTab(browser);
  await again.goto(address);
  await again.locator(".movable").first().waitFor();
  await tap(again, "f1", "b5");
  await plies(again, 3);
  assert.deepEqual(await listed(again), ["e3", "b5", "Bxb5"]);
});

test("two tabs share a game, and go on when the one that keeps it freezes or closes", async (t) => {
  const first = await table.open(t);
  await beginGame(first, { variant: "chess" });
  const second = await newTab(first.context());
  await second.goto(first.url());
  await second.locator(".movable").first().waitFor();
  await tap(second, "e2", "e4");
  await Promise.all([plies(first, 1), plies(second, 1)]);
  await tap(first, "e7", "e5");
  await Promise.all([plies(first, 2), plies(second, 2)]);

  const devtools = await first.context().newCDPSession(first);
  await devtools.send("Debugger.enable");
  const frozen = once(devtools, "Debugger.paused");
  await devtools.send("Runtime.evaluate", { expression: "setTimeout(() => { debugger; })" });
  await frozen;
  await tap(second, "g1", "f3");
  await plies(second, 3);
  await devtools.send("Debugger.resume");
  await plies(first, 3);
  await tap(first, "b8", "c6");
  await Promise.all([plies(first, 4), plies(second, 4)]);

  await second.close();
  await tap(first, "f1", "b5");
  await plies(first, 5);
  await first.reload();
  await plies(first, 5);
  assert.deepEqual(await listed(first), ["e4", "e5", "Nf3", "Nc6", "Bb5"]);
});

test("a move that finds the storage full is not made, and the page says so", async (t) => {
  const page = await table.open(t);
  await beginGame(page, { variant: "chess" });
  await page.workers()[0].evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    self.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tap(page, "e2", "e4");
  await page.getByRole("alert").getByText("storage is full").waitFor();
  assert.deepEqual([await listed(page), (await table.site.stateOf(page)).history], [[], []]);
  await page.workers()[0].evaluate(() => self.makeRoom());
  await tap(page, "d2", "d4");
  await plies(page, 1);
  assert.equal(await page.getByRole("alert").textContent(), "");
  await page.reload();
  await plies(page, 1);
  assert.deepEqual(await listed(page), ["d4"]);
});

for (const granted of [true, false]) {
  test(`persistent storage is asked for, and ${granted ? "granted" : "refused"}`, async (t) => {
    const page = await table.open(t);
    await page.evaluate((answer) => {
      navigator.storage.persist = async () => ((window.wasAsked = true), answer);
    }, granted);
    await beginGame(page);
    await page.waitForFunction(() => window.wasAsked);
    const note = page.getByText("This browser may clear your games");
    assert.equal(await note.isVisible(), false);
    await page.getByRole("link", { name: "Games", exact: true }).click();
    await sees(page, "Your games are kept in this browser only");
    assert.equal(await note.isVisible(), !granted);
    if (!granted) await assertAccessible(page, "the note");
  });
}

test("the first stored form opens whole", async (t) => {
  const page = await table.open(t, "games", SAMPLE);
  const { games, damaged } = await callIn(page, "games");
  assert.deepEqual(damaged, []);
  assert.deepEqual(
    games.map(({ white, plies: count, result }) => [white.name, count, result]),
    [
      ["Morphy", 2, "1-0"],
      ["Åse", 3, "*"],
      ["Ada", 2, "1-0"],
    ],
  );
  assert.deepEqual((await callIn(page, "pair?a=ada&b=LIV")).wins, [1, 0]);
  await page.getByRole("link", { name: "Åse" }).click();
  await plies(page, 3);
  await page.locator(".movable").first().waitFor();
});

test("a damaged game is named, and the rest are listed", async (t) => {
  const contents = structuredClone(SAMPLE);
  const [row] = contents.stores.games.values;
  row.progress = "{";
  const page = await table.open(t, "games", contents);
  await sees(page, `The game ${row.id} is damaged.`);
  assert.equal((await callIn(page, "games")).games.length, 2);
});

test("what a later version has stored is left alone", async (t) => {
  const later = { ...SAMPLE, version: 999 };
  const page = await table.open(t, "games", later);
  await sees(page, "A newer Largesse has saved the games here");
  await assert.rejects(callIn(page, "games", {}), /later-version/);
  assert.deepEqual(await readDatabase(page), later);
});

test("an export goes from the site to the server, and back", async (t) => {
  const server = await new Server().start();
  t.after(() => server.close());
  const page = await table.open(t, "games", SAMPLE);
  const exported = await callIn(page, "export");
  assert.equal((await server.api("import", exported)).imported, 3);
  const fromServer = async () => (await fetch(`${server.url}/api/export`)).text();
  assert.equal(await fromServer(), exported);

  const { id, seats } = await server.api("games", {
    odds: "rook",
    white: { name: "Liv" },
    black: { name: "Ada" },
  });
  await server.api(`games/${id}/resignation`, { seat: seats.black });
  const { imported, known } = await callIn(page, "import", await fromServer());
  assert.deepEqual([imported, known], [1, 3]);
  await page.reload();
  for (const route of ["games?player=Ada", "games?status=playing", "ladder", "pair?a=Ada&b=Liv"])
    assert.deepEqual(await callIn(page, route), await server.api(route), route);

  await press(page, "Import games");
  const buffer = Buffer.from(await (await fetch(`${server.url}/api/backup`)).arrayBuffer());
  await page
    .getByLabel("A PGN file")
    .setInputFiles({ name: "largesse.sqlite", mimeType: "", buffer });
  await press(page, "Import");
  await sees(page, "That is a backup");
});

test("tablebases are built with progress, and kept", async (t) => {
  const page = await table.open(t);
  const analyse = async () => {
    await page.evaluate(() => {
      window.progress = [];
      new MutationObserver(() =>
        window.progress.push(
          ...[...document.querySelectorAll("aside progress")].map((bar) => bar.value),
        ),
      ).observe(document.querySelector("aside"), { childList: true, subtree: true });
    });
    const { moves } = await callIn(page, "analysis", {
      fen: "8/8/8/2n5/8/8/5R2/1k5K w - - 0 1",
      time_ms: 50,
    });
    assert.ok(moves.every(({ dtz }) => dtz !== null));
    return [moves, await page.evaluate(() => window.progress)];
  };
  const [built, progress] = await analyse();
  assert.ok(progress.length > 0);
  const { stores } = await readDatabase(page, "largesse-files");
  assert.ok(stores.files.keys.some((path) => /\/\w{2}v\w{2}\.table$/.test(path)));
  await page.reload();
  assert.deepEqual(await analyse(), [built, []]);
});
