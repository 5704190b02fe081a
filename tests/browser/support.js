// A real host on loopback, and Chromium pages that fail the test on any error of their own.
// The host is the server, or with LARGESSE_HOST=site the static site.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Site } from "./site-support.js";

export const PROGRAM =
  process.env.LARGESSE ?? fileURLToPath(new URL("../../build/largesse", import.meta.url));

const AXE = new URL("../../node_modules/axe-core/axe.min.js", import.meta.url);
const PATIENCE_MS = 120000;

export const ON_SITE = process.env.LARGESSE_HOST === "site";
/** The options of a test about the network or the server's files, of which the site has neither. */
export const SERVER_ONLY = { skip: ON_SITE && "it is about the server" };

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});
export const PHONE = phone(360, 640);

/** Phones upright and on their side, for `page.setViewportSize`. */
export const PHONE_SIZES = [
  [360, 640],
  [360, 740],
  [390, 844],
  [844, 390],
  [640, 360],
].map(([width, height]) => ({ width, height }));

const TOUCH_MS = 120;

/** Whoever comes in by this loopback address is a guest. */
export const LAN = ["--lan", "--address", "127.0.0.2"];

export class Server {
  folder = mkdtempSync(join(tmpdir(), "largesse-"));
  port = 0;

  constructor(options = []) {
    this.options = options;
  }

  /** A restart keeps the port, so that open pages find it again. */
  async start() {
    const words = ["serve", "--no-open", "--port", this.port, "--data", this.folder];
    this.process = spawn(PROGRAM, [...words, ...this.options], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const failed = once(this.process, "exit").then(() => [""]);
    [this.url] = await Promise.race([once(createInterface(this.process.stdout), "line"), failed]);
    this.port = new URL(this.url).port;
    return this;
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async close() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  async api(path, body) {
    const options = body && {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
    };
    const response = await fetch(`${this.url}/api/${path}`, options);
    assert.ok(response.ok, `${path}: ${response.status}`);
    return response.json();
  }

  /** The state of the game that a page shows. */
  stateOf(page) {
    return this.api(`games/${page.url().split("/").at(-1)}`);
  }
}

export function chromiumOptions() {
  // The first opens no window for each new device, which halves the tests' time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const executablePath =
    process.env.CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  return { executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-audio-output"] };
}

export const launchChromium = () => chromium.launch(chromiumOptions());

/** The host of this file's tests, if that is the site. */
let site;

/** One host and one Chromium for the tests of a file. */
export function useTable(options) {
  const table = {};
  before(async () => {
    if (ON_SITE) site = new Site(() => openKeptPage(table.browser));
    const host = site ?? new Server(options);
    [table.server, table.browser] = await Promise.all([host.start(), launchChromium()]);
  });
  after(() => Promise.all([table.browser?.close(), table.server?.close()]));
  return table;
}

export const USUAL_BROWSER = { locale: "en-GB", reducedMotion: "reduce", serviceWorkers: "block" };

export const newPage = async (browser, options) =>
  newTab(await browser.newContext({ ...USUAL_BROWSER, ...options }));

/** Runs in each page, so that no test waits for the computer unless it turns the setting on. */
function hurryComputer() {
  try {
    localStorage["largesse.1.preferences"] ??= JSON.stringify({ humanPace: false });
  } catch {
    // A blank page has no storage.
  }
}

export async function newTab(context) {
  const page = await context.newPage();
  await page.addInitScript(hurryComputer);
  page.faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("console", (message) => {
    const isRefusal = message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isRefusal) page.faults.push(message.text());
  });
  return page;
}

/** Starting a page is most of a test's cost, so DESKTOP and PHONE each keep theirs. */
const keptPages = new Map();

/** The site answers routes only within a page. */
async function openKeptPage(browser) {
  if (keptPages.size === 0) {
    keptPages.set(DESKTOP, await newPage(browser, DESKTOP));
    await keptPages.get(DESKTOP).goto(`${site.url}/#/nowhere`);
  }
  [site.page] = keptPages.values();
  if (!site.page.url().startsWith(site.url)) await site.page.goto(`${site.url}/#/nowhere`);
}

/** A page that remembers nothing. Any other `options` give a browser of its own, as a new device. */
export async function openPage(test, browser, url, options = DESKTOP) {
  let page = keptPages.get(options);
  if (page) {
    await page.evaluate(() => {
      localStorage.clear();
      location.hash = "#/nowhere";
    });
    await page.locator(".page.empty").waitFor();
    await page.setViewportSize(options.viewport);
  } else {
    page = await newPage(browser, options);
  }
  if (options === DESKTOP || options === PHONE) keptPages.set(options, page);
  test.after(async () => {
    if (!keptPages.has(options)) await page.context().close();
    assert.deepEqual(page.faults.splice(0), []);
  });
  if (site && url.startsWith(site.url)) await site.moveTo(page);
  await page.goto(url.includes("#") ? url : `${url}/#/`);
  await page.locator(".page:not(.empty)").waitFor();
  return page;
}

export const square = (page, name) => page.locator(`[role=gridcell][data-square=${name}]`).last();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
export const choose = (page, name) => page.getByRole("radio", { name }).first().check();
export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** A redraw can replace an element between finding and measuring it, which leaves no box. */
export async function boxOf(element) {
  for (;;) {
    const box = await element.boundingBox();
    if (box) return box;
    await element.waitFor();
  }
}

/** Of a square, by its name, or of a locator. */
export async function centreOf(page, target) {
  const element = typeof target === "string" ? square(page, target) : target;
  const { x, y, width, height } = await boxOf(element);
  return [x + width / 2, y + height / 2];
}

export async function tap(page, ...squares) {
  const hand =
    page.viewportSize().width < 500
      ? page.touchscreen.tap.bind(page.touchscreen)
      : page.mouse.click.bind(page.mouse);
  for (const name of squares) await hand(...(await centreOf(page, name)));
}

/**
 * A finger's touch, where `tap` is instant: the page has time to change before it lifts.
 * Each target is a square's name, a locator or [x, y]. `whileDown` is awaited before the lift.
 */
export async function touchWhile(page, target, whileDown) {
  const [x, y] = Array.isArray(target) ? target : await centreOf(page, target);
  page.devtools ??= await page.context().newCDPSession(page);
  const send = (type, touchPoints) =>
    page.devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  // Stamped, so that a busy machine does not turn the touch into a long press.
  let timestamp = Date.now() / 1000;
  await send("touchStart", [{ x, y }]);
  await Promise.all([sleep(TOUCH_MS), whileDown?.()]);
  timestamp += TOUCH_MS / 1000;
  await send("touchEnd", []);
}

export async function touch(page, ...targets) {
  for (const target of targets) await touchWhile(page, target);
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await centreOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(page, to)), { steps: 2 });
  await page.mouse.up();
}

/** Waits until the list of moves is this long. */
export const plies = (page, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll(".move").length === wanted, count);

/** Opens a game that the API has set up, with whatever seats are not the computer's. */
export async function openGame(test, { browser, server }, terms, options) {
  const { id } = await server.api("games", { seating: "together", ...terms });
  const page = await openPage(test, browser, `${server.url}/#/game/${id}`, options);
  await square(page, "a1").waitFor();
  return page;
}

export async function assertAccessible(page, what) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(readFileSync(AXE, "utf8"));
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const found = violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`,
  );
  assert.deepEqual(found, [], what);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(overflow <= page.viewportSize().width, `${what} scrolls sideways`);
}

export async function assertFitsScreen(page) {
  // After a change of size, the board redraws its pieces a frame and a timer later.
  await page.evaluate(
    () =>
      new Promise((resolve) =>
        requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve))),
      ),
  );
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  assert.ok(height <= page.viewportSize().height, `the page is ${height} pixels high`);
}
