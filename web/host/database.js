// What the site keeps in IndexedDB. docs/site.md describes the stored form.

import { openDB } from "idb";

const VERSION = 1;

/** Another tab keeps the games now. */
export class TakenOver extends Error {}

/**
 * Opens the games, and begins an epoch in which no other tab can write them.
 * It fails with a VersionError, and changes nothing, if a later Largesse has stored them.
 */
export async function claimGames() {
  let isClosed = false;
  const database = await openDB("largesse", VERSION, {
    upgrade(created) {
      created.createObjectStore("games", { keyPath: "id" });
      created.createObjectStore("keeper");
    },
    blocking() {
      isClosed = true;
      database.close();
    },
    terminated: () => (isClosed = true),
  });
  const claim = database.transaction(["games", "keeper"], "readwrite");
  const keeper = claim.objectStore("keeper");
  const epoch = Math.max(Date.now(), ((await keeper.get("epoch")) ?? 0) + 1);
  const [rows] = await Promise.all([
    claim.objectStore("games").getAll(),
    keeper.put(epoch, "epoch"),
    claim.done,
  ]);

  /** @param {number} latest */
  function expectOwn(latest) {
    if (latest !== epoch) throw new TakenOver();
  }

  /**
   * Stores all of them or none, and ends once they are on the disk.
   * @param {[string, Row | undefined][]} changes by id; no row for a game that is deleted
   */
  async function save(changes) {
    if (isClosed) throw new TakenOver();
    if (changes.length === 0) return expectOwn(await database.get("keeper", "epoch"));
    const write = database.transaction(["games", "keeper"], "readwrite", { durability: "strict" });
    const games = write.objectStore("games");
    const writeAll = async () => {
      expectOwn(await write.objectStore("keeper").get("epoch"));
      await Promise.all(changes.map(([id, row]) => (row ? games.put(row) : games.delete(id))));
    };
    await Promise.all([writeAll(), write.done]);
  }

  return { epoch, rows: /** @type {Row[]} */ (rows), save };
}

/**
 * Tablebases and the latest proof. They are apart from the games, so as never to hold a move up.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: any) => Promise<T>} use
 */
async function withFiles(mode, use) {
  const database = await openDB("largesse-files", VERSION, {
    upgrade: (created) => created.createObjectStore("files", { keyPath: "path" }),
  });
  const { store, done } = database.transaction("files", mode);
  return (await Promise.all([use(store), done]).finally(() => database.close()))[0];
}

/** @typedef {{path: string, blob: Blob}} KeptFile */

/** @returns {Promise<KeptFile[]>} A Blob stays on the disk until it is read. */
export const keptFiles = () => withFiles("readonly", (files) => files.getAll());

/** @param {KeptFile[]} built */
export const keepFiles = (built) =>
  withFiles("readwrite", (files) => Promise.all(built.map((file) => files.put(file))));
