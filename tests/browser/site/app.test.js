// The site as an app: its size, its workers, offline use and updates.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { callIn, SITE } from "../site-support.js";
import { choose, newTab, PHONE, plies, press, sees, tap } from "../support.js";
import { playOffline } from "./offline-scenario.js";
import { beginGame, useSite } from "./support.js";

const table = useSite();
const KEEPS_FILES = { ...PHONE, serviceWorkers: "allow" };
const MB = 1000000;

const networkFile = (kind) =>
  `data/${readdirSync(join(SITE, "data")).find((name) => name.startsWith(kind))}`;

/** The size of each worker's WebAssembly memory, by its role. It never shrinks. */
async function memoryOf(page) {
  const sizes = page
    .workers()
    .map((worker) => worker.evaluate(() => [self.name, self.memorySize()]));
  return Object.fromEntries(await Promise.all(sizes));
}

async function workerNamed(page, role) {
  for (;;) {
    const next = once(page, "worker");
    for (const worker of page.workers())
      if ((await worker.evaluate(() => self.name)) === role) return worker;
    await next;
  }
}

// The highest levels that need only a network: antichess at level 10 also fetches the book.
for (const [game, level] of [
  ["Antichess", /^9$/],
  ["Odds chess", /^10$/],
  ["Odds chess", /^1$/],
]) {
  test(`a first game of ${game} at ${level} takes under 1.5 MB from a host that compresses nothing`, async (t) => {
    table.site.sent.length = 0;
    const page = await table.open(t, "", undefined, PHONE);
    for (const name of [game, "Black", level]) await choose(page, name);
    await press(page, "Start the game");
    await plies(page, 1);
    const total = table.site.sent.reduce((sum, { size }) => sum + size, 0);
    t.diagnostic(`${total} bytes`);
    assert.ok(total <= 1.5 * MB, JSON.stringify(table.site.sent));
  });
}

test("the book fetches a large proof only for a game that comes to it", async (t) => {
  const page = await table.open(t);
  const total = () => table.site.sent.reduce((sum, { size }) => sum + size, 0);
  table.site.sent.length = 0;
  for (const moves of ["", "e3", "e3 Nh6"]) await callIn(page, "book", { moves });
  t.diagnostic(`${total()} bytes for the coach`);
  assert.ok(total() <= 5 * MB, JSON.stringify(table.site.sent));
  table.site.sent.length = 0;
  await beginGame(page, { moves: "e3", black: { kind: "computer", level: 10 } });
  await plies(page, 2);
  t.diagnostic(`${total()} bytes for level 10`);
  assert.ok(total() <= 5 * MB, JSON.stringify(table.site.sent));
  const moves = "e3 Nc6 Ba6 bxa6 a4 Nd4 exd4 e5 dxe5 Ba3";
  assert.equal((await callIn(page, "book", { moves })).best, "b2a3");
  const inPart = "e3 b5 Bxb5 Nh6 Bxd7 Nxd7";
  assert.equal((await callIn(page, "book", { moves: inPart })).best, "e3e4");
});

test("the book's largest file is not kept offline, and without it a position is unknown", async (t) => {
  const moves =
    "e3 e6 b4 Bxb4 Qg4 Bxd2 Qxg7 Bxe3 Bxe3 c5 Bxc5 b6 Qxf7 Kxf7 Bxb6 Qxb6 Nh3 Qxf2 Kxf2 Ba6 Bxa6 Nxa6";
  table.site.sent.length = 0;
  const page = await table.open(t, "", undefined, KEEPS_FILES);
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 120000 });
  const kept = table.site.sent.map(({ name }) => name);
  const others = readdirSync(join(SITE, "data"))
    .map((name) => `data/${name}`)
    .filter((name) => !kept.includes(name));
  assert.ok(others.length > 0 && others.every((name) => name.endsWith(".lgo.bin")), others.join());
  t.diagnostic(`${table.site.sent.reduce((sum, { size }) => sum + size, 0)} bytes are kept`);

  for (const name of others) table.site.changes.set(name, () => null);
  t.after(() => table.site.changes.clear());
  assert.equal((await callIn(page, "book", { moves })).value, "unknown");
  await beginGame(page, { moves, white: { kind: "computer", level: 10 } });
  await plies(page, moves.split(" ").length + 1);

  table.site.changes.clear();
  assert.equal((await callIn(page, "book", { moves })).best, "a2a4");
});

test("the model of people comes for the second move, with a word if it is slow", async (t) => {
  const page = await table.open(t);
  const noted = sees(page, "Downloading what the computer knows");
  table.site.changes.set(networkFile("people"), (bytes) => noted.then(() => bytes));
  t.after(() => table.site.changes.clear());
  await beginGame(page, { variant: "chess", black: { kind: "computer", level: 2 } });
  await tap(page, "e2", "e3");
  await plies(page, 2);
  await page.locator(".movable").first().waitFor();
  await tap(page, "a2", "a3");
  await plies(page, 4);
  await noted;
  assert.equal(await page.getByText("Downloading").count(), 0);
});

test("play at full strength stays within 256 MB, even after the coach", async (t) => {
  const page = await table.open(t);
  await callIn(page, "analysis", { moves: "e3 b6", time_ms: 200 });
  t.diagnostic(JSON.stringify(await memoryOf(page)));
  const coachEnds = once(await workerNamed(page, "coach"), "close");
  await beginGame(page, { moves: "e3 b6", white: { kind: "computer", level: 10 } });
  await coachEnds;
  const memory = await memoryOf(page);
  t.diagnostic(JSON.stringify(memory));
  assert.deepEqual(Object.keys(memory), ["games", "engine"]);
  // The engine may come to hold every tablebase of four men too.
  assert.ok(memory.games + memory.engine + 107 * MB <= 256 * MB);
});

test("a long analysis delays no move, and leaving its page ends it", async (t) => {
  const page = await table.open(t);
  await beginGame(page, { variant: "chess", black: { kind: "computer", level: 1 } });
  await page.evaluate(async () => {
    const { request } = await import(document.querySelector("script[src]").src);
    window.leaving = new AbortController();
    const body = JSON.stringify({ variant: "chess", time_ms: 30000 });
    // Enough of them to outlast the test's patience.
    const ask = () => request("analysis", { method: "POST", body, signal: window.leaving.signal });
    Promise.all(Array.from({ length: 8 }, ask)).then(
      () => (window.isAnalysed = true),
      () => {},
    );
  });
  await tap(page, "e2", "e4");
  await plies(page, 2);
  assert.equal(await page.evaluate(() => window.isAnalysed), undefined);
  const coach = page.workers()[1];
  await Promise.all([once(coach, "close"), page.evaluate(() => window.leaving.abort())]);
});

test("when a network cannot be fetched the page says so, and the computer moves once it can", async (t) => {
  const page = await table.open(t);
  table.site.changes.set(networkFile("levels"), () => null);
  await beginGame(page, { black: { kind: "computer", level: 5 } });
  await tap(page, "e2", "e3");
  await sees(page, "Part of Largesse could not be loaded");
  table.site.changes.clear();
  await plies(page, 2);
});

test("a reload gives no time back", async (t) => {
  const page = await table.open(t);
  await beginGame(page, { moves: "a3 a6", white: { time: 600 }, black: { time: 600 } });
  await page.locator(".clock.running", { hasNotText: /10:00|9:59/ }).waitFor();
  await page.reload();
  const shown = await page.locator(".clock.running").textContent();
  assert.doesNotMatch(shown, /10:00|9:59/);
});

test("a broken address names no game", async (t) => {
  await sees(await table.open(t, "game/%zz"), "There is no such game.");
});

test("live play on two devices is said to need the server", async (t) => {
  const page = await table.open(t, "");
  await choose(page, "Another device");
  await sees(page, /Live play on two devices needs .* “largesse serve --lan”/);
});

test("a game, a review and a puzzle offline in Chromium", async (t) => {
  const page = await table.open(t, "games", undefined, KEEPS_FILES);
  await playOffline(t, {
    goto: (url) => page.goto(url),
    run: (code, ...values) => page.evaluate(`(${code})(...${JSON.stringify(values)})`),
  });
});

test("it can be installed, and an update waits until every tab has closed", async (t) => {
  const { site } = table;
  const page = await table.open(t, "games", undefined, KEEPS_FILES);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await beginGame(page, { variant: "chess", black: { kind: "computer", level: 1 } });
  await tap(page, "e2", "e4");
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  t.after(() => site.changes.clear());
  // So the next move comes from the copy that is kept for offline use.
  site.changes.set(networkFile("people"), () => null);
  site.changes.set("index.html", (bytes) => `${bytes}`.replace("<body", "<body data-new"));
  site.changes.set("service-worker.js", (bytes) =>
    `${bytes}`.replace(/(index\.html",revision:")/, "$1new"),
  );
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await page.getByText("A new version is ready").waitFor({ state: "attached" });
  await tap(page, "a2", "a3");
  await plies(page, 4);
  await page.reload();
  await plies(page, 4);
  assert.equal(await page.locator("body[data-new]").count(), 0);

  const [address, next] = [page.url(), await newTab(page.context())];
  await page.close();
  // The browser takes its time to notice that the last tab has gone.
  for (let tries = 0; !(await next.locator("body[data-new]").count()); tries++) {
    assert.ok(tries < 100, "the update never came");
    await next.goto("about:blank");
    await next.waitForTimeout(200);
    await next.goto(address);
  }
  await plies(next, 4);
});
