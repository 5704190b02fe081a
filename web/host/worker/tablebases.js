// The library's data folder, in Emscripten's file system. Its files are Blobs, read when asked for,
// so that a tablebase takes memory only while the library holds it.

/** @typedef {import("../database.js").KeptFile} KeptFile */

export class TablebaseFolder {
  path = "/data";
  /** @type {WeakSet<object>} */
  #mounted = new WeakSet();
  #fs;

  /**
   * @param {any} fs
   * @param {KeptFile[]} kept
   */
  constructor(fs, kept) {
    this.#fs = fs;
    for (const folder of ["tables", "library"]) fs.mkdirTree(`${this.path}/${folder}`);
    for (const file of kept) this.#mount(file);
  }

  /** The tablebases and proofs that the library has written since the last call. */
  takeNew() {
    const files = [...this.#list(`${this.path}/tables`), `${this.path}/library`]
      .flatMap((folder) => this.#list(folder))
      .filter((path) => /\.(table|dtm|lgp)$/.test(path))
      .filter((path) => !this.#mounted.has(this.#fs.lookupPath(path).node))
      .map((path) => ({ path, blob: new Blob([this.#fs.readFile(path)]) }));
    for (const file of files) {
      // The library knows a proof by its inode, and would read a new one again.
      if (file.path.endsWith(".lgp")) {
        this.#mounted.add(this.#fs.lookupPath(file.path).node);
        continue;
      }
      this.#fs.unlink(file.path);
      this.#mount(file);
    }
    return files;
  }

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  #list = (folder) =>
    this.#fs
      .readdir(folder)
      .flatMap((/** @type {string} */ name) => (name[0] === "." ? [] : `${folder}/${name}`));

  /** @param {KeptFile} file */
  #mount({ path, blob }) {
    const fs = this.#fs;
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const node = fs.create(path);
    node.usedBytes = blob.size;
    node.stream_ops = {
      ...node.stream_ops,
      /** @type {(stream: unknown, heap: Int8Array, at: number, size: number, from: number) => number} */
      read(_, heap, at, size, from) {
        try {
          const bytes = new FileReaderSync().readAsArrayBuffer(blob.slice(from, from + size));
          heap.set(new Int8Array(bytes), at);
          return bytes.byteLength;
        } catch {
          return 0; // It then seems cut short, and the library builds it again.
        }
      },
    };
    this.#mounted.add(node);
  }
}
