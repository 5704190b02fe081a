// The store of src/session/store.h, in memory. The C cannot wait for IndexedDB, so the worker saves
// what has changed here before it lets anyone know, and undoes it if that fails.

/** @typedef {Map<string, Row | undefined>} Earlier each changed id's row before the change */

/** @param {Row} row */
const groupsOf = ({ keys, fingerprint }) => [JSON.stringify(keys), fingerprint ?? ""];

export class Rows {
  /** @type {Map<string, Row>} */
  #byId = new Map();
  /** @type {Map<string, Set<Row>>} By pair and by fingerprint, or a large import would crawl. */
  #groups = new Map();
  #lastNumber = 0;
  /** @type {Earlier} */
  #sinceSaved = new Map();
  /** @type {Earlier} */
  #sinceBegun = new Map();

  /** @param {Row[]} rows */
  constructor(rows) {
    for (const row of rows) this.#set(row.id, row);
  }

  /** @param {string} id */
  get = (id) => this.#byId.get(id);

  /** @param {RowQuery} query */
  scan = (query) => this.#find(query).map(({ id }) => id);

  /** @param {Row} row */
  put = (row) =>
    this.#change(row.id, { ...row, number: this.get(row.id)?.number ?? this.#lastNumber + 1 });

  /** @param {Row} row */
  update = (row) => this.get(row.id)?.version === row.version - 1 && this.put(row);

  /** @param {string} id */
  remove = (id) => this.#change(id, undefined);

  begin = () => {
    this.#sinceBegun.clear();
    return true;
  };

  rollBack = () => void this.#restore(this.#sinceBegun);

  /** @returns {[string, Row | undefined][]} */
  unsaved = () => [...this.#sinceSaved.keys()].map((id) => [id, this.get(id)]);

  markSaved = () => this.#sinceSaved.clear();

  /** Returns the ids. */
  undoUnsaved = () => this.#restore(this.#sinceSaved);

  /** @param {RowQuery} query */
  #find({ index, keys, least, most, fingerprint, backwards }) {
    /** @param {string} name */
    const group = (name) => [...(this.#groups.get(name) ?? [])];
    /** @type {(a: Row, b: Row) => number} */
    const byNumber = (a, b) => (backwards ? b.number - a.number : a.number - b.number);
    /** @param {number} value */
    const inRange = (value) => value >= least && value <= most;
    const pair = () => group(JSON.stringify(keys));
    switch (index) {
      case "id":
        return [this.get(keys[0] ?? "") ?? []].flat();
      case "number":
        return [...this.#byId.values()].filter((row) => inRange(row.number)).sort(byNumber);
      case "pair":
        return pair()
          .filter((row) => inRange(row.created))
          .sort(byNumber);
      case "record":
        return group(fingerprint).sort(byNumber);
      case "end": {
        const swapped = group(JSON.stringify([keys[1], keys[0]]));
        const rows = keys[0] === null ? this.#byId.values() : new Set([...pair(), ...swapped]);
        return [...rows]
          .filter((row) => row.ended)
          .sort((a, b) => b.ended - a.ended || b.number - a.number);
      }
    }
  }

  /**
   * @param {string} id
   * @param {Row | undefined} row
   */
  #change(id, row) {
    for (const earlier of [this.#sinceSaved, this.#sinceBegun])
      if (!earlier.has(id)) earlier.set(id, this.get(id));
    this.#set(id, row);
    return true;
  }

  /** @param {Earlier} earlier */
  #restore(earlier) {
    const ids = [...earlier.keys()];
    earlier.forEach((row, id) => this.#set(id, row));
    earlier.clear();
    return ids;
  }

  /**
   * @param {string} id
   * @param {Row | undefined} row
   */
  #set(id, row) {
    const old = this.get(id);
    if (old) groupsOf(old).forEach((name) => this.#groups.get(name)?.delete(old));
    if (!row) return void this.#byId.delete(id);
    this.#byId.set(id, row);
    this.#lastNumber = Math.max(this.#lastNumber, row.number);
    for (const name of groupsOf(row))
      this.#groups.set(name, (this.#groups.get(name) ?? new Set()).add(row));
  }
}
