// The worker that keeps the games. Nothing that it does is told until it is on the disk.

import { claimGames, TakenOver } from "../database.js";
import { refusal } from "../messages.js";
import { Collection } from "./collection.js";
import { Rows } from "./rows.js";

/** Before the computer tries a move again that could not be saved. */
const RETRY_MS = 3000;
const STORAGE_STATUS = 424;

/** @param {any} error */
const codeOf = (error) =>
  ({ QuotaExceededError: "disk-full", VersionError: "later-version" })[String(error?.name)] ??
  "storage";

/**
 * @param {import("./core.js").Core} core
 * @param {(message: {type: string}) => void} enqueue
 * @returns {Promise<Handlers>}
 */
export async function keepGames(core, enqueue) {
  /** @type {unknown} Why there is no database. Routes that need no games work all the same. */
  let obstacle;
  const database = await claimGames().catch((error) => void (obstacle = error));
  const rows = new Rows("games");
  /** @type {Collection<StoredDocument>} */
  const documents = new Collection("documents");
  const collections = [rows, documents];
  for (const row of database?.rows.splice(0) ?? []) rows.set(row.id, row);
  for (const each of database?.documents.splice(0) ?? []) documents.set(each.id, each);
  /** @type {{type: string, id: string, state: string}[]} */
  const untold = [];
  /** @type {Set<string>} The games that wait for the engine. */
  const toSearch = new Set();
  let usedStore = false;
  let isSearching = false;
  let isClosed = false;
  let restUntil = 0;
  let timer = 0;

  const { get, put, update, remove } = rows;
  Object.assign(core.services, {
    get,
    put,
    update,
    remove,
    begin: () => collections.every((each) => each.begin()),
    rollBack: () => collections.forEach((each) => each.rollBack()),
    scanDocuments: (/** @type {{id: string | null}} */ { id }) => (
      (usedStore = true),
      id === null ? documents.values() : [documents.get(id) ?? []].flat()
    ),
    writeDocument: (/** @type {any} */ { id, body }) =>
      documents.change(id, body === null ? undefined : { id, body }),
    scan: (/** @type {RowQuery} */ query) => ((usedStore = true), rows.scan(query)),
    queueSearch: (/** @type {string} */ id) => Boolean(toSearch.add(id)),
    random: (/** @type {number} */ size) => [...crypto.getRandomValues(new Uint8Array(size))],
    change: (/** @type {any} */ { id, state }) =>
      void untold.push({ type: "change", id, state: JSON.stringify(state) }),
  });
  core.run("open_games");
  postMessage({ type: "keeper", epoch: database?.epoch ?? Date.now() });

  function close() {
    isClosed = true;
    postMessage({ type: "closed" });
  }

  async function save() {
    const changes = collections.flatMap((each) => each.unsaved());
    if (!database && (usedStore || changes.length > 0)) throw obstacle;
    await database?.save(changes);
    collections.forEach((each) => each.markSaved());
    if (changes.length > 0) postMessage({ type: "saved" });
  }

  function startSearch() {
    for (const id of isSearching || performance.now() < restUntil ? [] : toSearch) {
      toSearch.delete(id);
      const { result, output } = core.run("begin_search", id);
      isSearching = Boolean(result);
      if (isSearching) return postMessage({ type: "search", bytes: output });
    }
  }

  function planTick() {
    const resting = toSearch.size > 0 && !isSearching ? restUntil - performance.now() : Infinity;
    clearTimeout(timer);
    timer = setTimeout(
      () => enqueue({ type: "tick" }),
      Math.min(core.run("ms_to_tick").result, resting),
    );
  }

  /**
   * Does some work on the games, and saves what it changed.
   * @template T
   * @param {() => T} work
   * @returns {Promise<T | Reply | undefined>} nothing once another tab keeps them
   */
  async function commit(work) {
    if (isClosed) return;
    usedStore = false;
    /** @type {T | Reply} */
    let outcome = work();
    try {
      await save();
    } catch (error) {
      if (error instanceof TakenOver) return void close();
      untold.length = 0;
      const undone = collections.flatMap((each) => each.unsaved());
      documents.undoUnsaved();
      for (const id of rows.undoUnsaved()) core.run("reload", id);
      restUntil = performance.now() + RETRY_MS;
      if (undone.length > 0) postMessage({ type: "trouble", code: codeOf(error) });
      outcome = refusal(STORAGE_STATUS, codeOf(error), `nothing was changed: ${error}`);
    }
    untold.splice(0).forEach((change) => postMessage(change));
    startSearch();
    planTick();
    return outcome;
  }

  return {
    close,
    tick: () => commit(() => core.run("tick")),
    async ask({ ticket, asked }) {
      const reply = await commit(() => core.answer(asked));
      if (reply) postMessage({ type: "answer", ticket, reply });
    },
    searched({ bytes }) {
      isSearching = false;
      return commit(() => core.run("finish_search", bytes));
    },
  };
}
