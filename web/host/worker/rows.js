// The games of src/session/store.h, and the ways to scan them.

import { Collection } from "./collection.js";

/** @param {Row} row */
const groupsOf = ({ keys, fingerprint }) => [JSON.stringify(keys), fingerprint ?? ""];

/** @extends {Collection<Row>} */
export class Rows extends Collection {
  /** @type {Map<string, Set<Row>>} By pair and by fingerprint, or a large import would crawl. */
  #groups = new Map();
  #lastNumber = 0;

  /** @param {RowQuery} query */
  scan = (query) => this.#find(query).map(({ id }) => id);

  /** @param {Row} row */
  put = (row) =>
    this.change(row.id, { ...row, number: this.get(row.id)?.number ?? this.#lastNumber + 1 });

  /** @param {Row} row */
  update = (row) => this.get(row.id)?.version === row.version - 1 && this.put(row);

  /** @param {string} id */
  remove = (id) => this.change(id, undefined);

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
        return this.values()
          .filter((row) => inRange(row.number))
          .sort(byNumber);
      case "pair":
        return pair()
          .filter((row) => inRange(row.created))
          .sort(byNumber);
      case "record":
        return group(fingerprint).sort(byNumber);
      case "end": {
        const swapped = group(JSON.stringify([keys[1], keys[0]]));
        const rows = keys[0] === null ? this.values() : new Set([...pair(), ...swapped]);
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
  set(id, row) {
    const old = this.get(id);
    if (old) groupsOf(old).forEach((name) => this.#groups.get(name)?.delete(old));
    super.set(id, row);
    if (!row) return;
    this.#lastNumber = Math.max(this.#lastNumber, row.number);
    for (const name of groupsOf(row))
      this.#groups.set(name, (this.#groups.get(name) ?? new Set()).add(row));
  }
}
