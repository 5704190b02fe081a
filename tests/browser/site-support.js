// The static site, on a host that knows nothing of it: a sub-path, no compression, no headers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../../build/site", import.meta.url));
const SUB_PATH = "/club/largesse";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** Calls a route from within a page of the site, as its own scripts do. */
export async function callIn(page, path, body, method = body ? "POST" : "GET") {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const { status, reply } = await page.evaluate(
    async ([route, options]) => {
      const { request } = await import(document.querySelector("script[src]").src);
      const response = await request(route, options);
      return { status: response.status, reply: await response.text() };
    },
    [path, { method, body: text }],
  );
  assert.equal(status, 200, `${path}: ${reply}`);
  return reply.startsWith("{") ? JSON.parse(reply) : reply;
}

/** A database as {version, stores: {name: {keyPath, keys, values}}}, read with no help from the site. */
export const readDatabase = (page, name = "largesse") =>
  page.evaluate(async (wanted) => {
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if (!(await indexedDB.databases()).some((it) => it.name === wanted)) return { stores: {} };
    const database = await result(indexedDB.open(wanted));
    const stores = {};
    for (const each of database.objectStoreNames) {
      const store = database.transaction(each).objectStore(each);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
      stores[each] = { keyPath: store.keyPath, keys, values };
    }
    database.close();
    return { version: database.version, stores };
  }, name);

export class Site {
  /** The size of each file that has been sent, once for each time. */
  sent = [];
  /** What to send in place of a file: a function of its bytes. */
  changes = new Map();
  #host = createServer((request, response) => this.#send(request, response));

  /** `openAnyPage` is for a call to the routes before any page is open. */
  constructor(openAnyPage) {
    this.openAnyPage = openAnyPage;
  }

  async start() {
    await once(this.#host.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#host.address().port}${SUB_PATH}`;
    return this;
  }

  async #send({ url }, response) {
    const { pathname } = new URL(url, this.url);
    const name = pathname.slice(SUB_PATH.length + 1) || "index.html";
    const stored = await readFile(join(SITE, name)).catch(() => null);
    const bytes = this.changes.has(name) ? await this.changes.get(name)(stored) : stored;
    if (!bytes || !pathname.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    this.sent.push({ name, size: bytes.length });
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes);
  }

  close() {
    this.#host.close();
    this.#host.closeAllConnections();
  }

  #holds = (page) => page && !page.isClosed() && page.url().startsWith(this.url);

  async api(path, body) {
    if (!this.#holds(this.page)) await this.openAnyPage();
    return callIn(this.page, path, body);
  }

  stateOf(page) {
    return callIn(page, `games/${page.url().split("/").at(-1)}`);
  }

  /** Leaves the page outside the site, with this for its database of games. */
  async writeDatabase(page, contents) {
    await page.goto(`${this.url}/icon.svg`);
    await page.evaluate(async ({ version, stores }) => {
      indexedDB.deleteDatabase("largesse");
      const opening = indexedDB.open("largesse", version);
      opening.onupgradeneeded = () => {
        for (const [name, { keyPath, keys, values }] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name, { keyPath });
          values.forEach((value, index) => store.put(value, keyPath ? undefined : keys[index]));
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }, contents);
  }

  /** Each browser has games of its own, so the test's games move to the page that it opens next. */
  async moveTo(page) {
    const last = this.page;
    this.page = page;
    if (last === page || !this.#holds(last)) return;
    const contents = await readDatabase(last);
    if (contents.stores.games?.keys.length) await this.writeDatabase(page, contents);
  }
}
