// One of the database's stores, in memory. The C cannot wait for IndexedDB, so the worker saves
// what has changed here before it lets anyone know, and undoes it if that fails.

/** @template {object} T */
export class Collection {
  /** @type {Map<string, T>} */
  #byId = new Map();
  /** @type {Map<string, T | undefined>} Each changed id's value before the change. */
  #sinceSaved = new Map();
  /** @type {Map<string, T | undefined>} */
  #sinceBegun = new Map();
  #store;

  /** @param {string} store its name in the database */
  constructor(store) {
    this.#store = store;
  }

  /** @param {string} id */
  get = (id) => this.#byId.get(id);

  values = () => [...this.#byId.values()];

  begin() {
    this.#sinceBegun.clear();
    return true;
  }

  rollBack = () => void this.#restore(this.#sinceBegun);

  /** @returns {Change[]} */
  unsaved = () =>
    [...this.#sinceSaved.keys()].map((id) => ({ store: this.#store, id, value: this.get(id) }));

  markSaved = () => this.#sinceSaved.clear();

  /** Returns the ids. */
  undoUnsaved = () => this.#restore(this.#sinceSaved);

  /**
   * @param {string} id
   * @param {T | undefined} value
   */
  change(id, value) {
    for (const earlier of [this.#sinceSaved, this.#sinceBegun])
      if (!earlier.has(id)) earlier.set(id, this.get(id));
    this.set(id, value);
    return true;
  }

  /**
   * The same, for what needs no saving.
   * @param {string} id
   * @param {T | undefined} value
   */
  set(id, value) {
    if (value) this.#byId.set(id, value);
    else this.#byId.delete(id);
  }

  /** @param {Map<string, T | undefined>} earlier */
  #restore(earlier) {
    const ids = [...earlier.keys()];
    earlier.forEach((value, id) => this.set(id, value));
    earlier.clear();
    return ids;
  }
}
