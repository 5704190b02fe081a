// The WebAssembly module, with the functions of src/wasm/host.h.

import { gunzipSync } from "fflate";
import instantiate from "largesse-wasm";

/**
 * The library asks for a network or the book in the midst of its work, so this has to block.
 * @param {URL} address
 */
function download(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  postMessage({ type: "download", isUnderWay: true });
  try {
    request.send();
  } finally {
    postMessage({ type: "download", isUnderWay: false });
  }
  if (request.status !== 200) throw new Error(`${address}: ${request.status}`);
  return gunzipSync(new Uint8Array(request.response));
}

/**
 * A failure ends the worker: else the library would quietly play on without the file. But it must
 * do without one that is not kept for offline use.
 * @param {string} name
 * @param {string} site its address
 */
function loadData(name, site) {
  const file = `data/${name}.bin`;
  try {
    return download(new URL(file, site));
  } catch (failure) {
    if (ONLINE_FILES.includes(file)) return null;
    throw failure;
  }
}

export class Core {
  /** @type {Handlers} What the C may ask of this worker, with JSON each way. */
  services = {};
  /** @type {any} Emscripten's. */
  runtime;
  /** @type {Uint8Array<ArrayBuffer>} The latest that the C has handed over. */
  #output = new Uint8Array();

  /**
   * @param {WebAssembly.Module} module
   * @param {string} site its address
   */
  static async load(module, site) {
    const core = new Core();
    core.runtime = await new Promise((resolve, reject) =>
      instantiate({
        instantiateWasm(/** @type {any} */ imports, /** @type {any} */ receive) {
          WebAssembly.instantiate(module, imports).then(receive, reject);
          return {};
        },
        loadData: (/** @type {string} */ name) => loadData(name, site),
        call: (/** @type {string} */ name, /** @type {unknown} */ value) =>
          core.services[name](value),
        output: (/** @type {Uint8Array} */ bytes) => (core.#output = bytes.slice()),
      }).then(resolve, reject),
    );
    return core;
  }

  /**
   * Calls `host_NAME`. A text becomes a C string, and bytes become a pointer and a size.
   * @param {string} name
   * @param {(string | Uint8Array)[]} values
   * @returns {{result: number, output: Uint8Array<ArrayBuffer>}}
   */
  run(name, ...values) {
    const { runtime } = this;
    /** @type {number[]} */
    const pointers = [];
    const words = values.flatMap((value) => {
      const isText = typeof value === "string";
      const bytes = isText ? new TextEncoder().encode(`${value}\0`) : value;
      const pointer = runtime._malloc(bytes.length + 1);
      if (!pointer) throw new RangeError("out of memory");
      runtime.HEAPU8.set(bytes, pointer);
      pointers.push(pointer);
      return isText ? [pointer] : [pointer, bytes.length];
    });
    this.#output = new Uint8Array();
    const result = runtime[`_host_${name}`](...words);
    pointers.forEach((pointer) => runtime._free(pointer));
    return { result, output: this.#output };
  }

  /**
   * @param {Asked} asked
   * @returns {Reply}
   */
  answer({ method, path, body }) {
    const { pathname, searchParams } = new URL(`/api/${path}`, location.href);
    const query = Object.fromEntries([...searchParams].filter(([, value]) => value));
    const bytes =
      typeof body === "string"
        ? new TextEncoder().encode(body)
        : new Uint8Array(new FileReaderSync().readAsArrayBuffer(body));
    let type = "";
    this.services.type = (name) => void (type = name);
    const { result, output } = this.run("answer", method, pathname, JSON.stringify(query), bytes);
    return { status: result, type, body: new TextDecoder().decode(output) };
  }
}
