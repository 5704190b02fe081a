// What the site keeps in IndexedDB. docs/site.md describes the stored form.

import { openDB } from "idb";

const GAMES_VERSION = 2;
const FILES_VERSION = 1;
const STORES = ["games", "documents", "keeper"];

/** Another tab keeps the games now. */
export class TakenOver extends Error {}

/**
 * Opens the games, and begins an epoch in which no other tab can write them.
 * It fails with a VersionError, and changes nothing, if a later Largesse has stored them.
 */
export async function claimGames() {
  let isClosed = false;
  const database = await openDB("largesse", GAMES_VERSION, {
    upgrade(opened, before) {
      if (before < 1) {
        opened.createObjectStore("games", { keyPath: "id" });
        opened.createObjectStore("keeper");
      }
      opened.createObjectStore("documents", { keyPath: "id" });
    },
    blocking() {
      isClosed = true;
      database.close();
    },
    terminated: () => (isClosed = true),
  });
  const claim = database.transaction(STORES, "readwrite");
  const keeper = claim.objectStore("keeper");
  const epoch = Math.max(Date.now(), ((await keeper.get("epoch")) ?? 0) + 1);
  const [rows, documents] = await Promise.all([
    claim.objectStore("games").getAll(),
    claim.objectStore("documents").getAll(),
    keeper.put(epoch, "epoch"),
    claim.done,
  ]);

  /** @param {number} latest */
  function expectOwn(latest) {
    if (latest !== epoch) throw new TakenOver();
  }

  /**
   * Stores all of them or none, and ends once they are on the disk.
   * @param {Change[]} changes
   */
  async function save(changes) {
    if (isClosed) throw new TakenOver();
    if (changes.length === 0) return expectOwn(await database.get("keeper", "epoch"));
    const write = database.transaction(STORES, "readwrite", { durability: "strict" });
    const writeAll = async () => {
      expectOwn(await write.objectStore("keeper").get("epoch"));
      await Promise.all(
        changes.map(({ store, id, value }) =>
          value ? write.objectStore(store).put(value) : write.objectStore(store).delete(id),
        ),
      );
    };
    await Promise.all([writeAll(), write.done]);
  }

  return {
    epoch,
    rows: /** @type {Row[]} */ (rows),
    documents: /** @type {StoredDocument[]} */ (documents),
    save,
  };
}

/**
 * Tablebases and the latest proof. They are apart from the games, so as never to hold a move up.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: any) => Promise<T>} use
 */
async function withFiles(mode, use) {
  const database = await openDB("largesse-files", FILES_VERSION, {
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
