// Starts the WebAssembly module, whose functions src/node/host.h describes.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism, homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

const MOST_BUILDING_THREADS = 4;

/**
 * @typedef {object} Core
 * @property {(size: number) => number} _malloc
 * @property {(pointer: number) => void} _free
 * @property {(bytes: Uint8Array, pointer: number) => void} writeArrayToMemory
 * @property {(folder: number, threads: number) => number} _host_open
 * @property {(threads: number, hash: number, offersTakeMe: boolean) => void} _talk_start
 * @property {(bytes: number, size: number) => number} _talk_hear
 * @property {(request: number) => number} _call_create
 * @property {(call: number) => void} _call_start
 * @property {(call: number) => void} _call_cancel
 * @property {(call: number) => void} _call_destroy
 */

/**
 * @typedef {object} Listener
 * @property {(sender: number, bytes: Uint8Array) => void} hear
 * @property {(sender: number, failure: string | null) => void} finish
 * @property {(message: string) => void} warn
 */

/** The native program's, so that the two share their tablebases. */
export function usualDataFolder() {
  const { LARGESSE_DATA: own, XDG_DATA_HOME: xdg, LOCALAPPDATA: windows } = process.env;
  const base = xdg && isAbsolute(xdg) ? xdg : windows || join(homedir(), ".local", "share");
  return own || join(base, "largesse");
}

/** Threads do not keep the process alive. This does, until the function that it returns is called. */
export function stayAlive() {
  const timer = setInterval(() => {}, 2 ** 30);
  return () => clearInterval(timer);
}

/**
 * Lends C a copy of the bytes, with a NUL after them.
 * @template T
 * @param {Core} core
 * @param {Uint8Array} bytes
 * @param {(pointer: number) => T} use
 */
export function lend(core, bytes, use) {
  const pointer = core._malloc(bytes.length + 1);
  if (!pointer) throw new Error("out of memory");
  core.writeArrayToMemory(Buffer.concat([bytes], bytes.length + 1), pointer);
  const result = use(pointer);
  core._free(pointer);
  return result;
}

/** @param {string} name */
const read = (name) => readFileSync(new URL(`core/${name}`, import.meta.url));

/**
 * @param {string} dataFolder
 * @param {number} spareThreads one or more, started now so that no clock runs while they start
 * @param {Listener} listener
 * @returns {Promise<Core>}
 */
export async function openCore(dataFolder, spareThreads, listener) {
  /** @param {string} name */
  function loadData(name) {
    try {
      return read(`data/${name}`);
    } catch (error) {
      listener.warn(/** @type {Error} */ (error).message);
      return null;
    }
  }
  const createCore = createRequire(import.meta.url)("./core/node.js");
  const release = stayAlive();
  const settings = { ...listener, loadData, spareThreads, wasmBinary: read("node.wasm") };
  /** @type {Core} */
  const core = await createCore(settings).finally(release);
  const threads = Math.min(availableParallelism(), MOST_BUILDING_THREADS);
  if (!lend(core, Buffer.from(resolve(dataFolder)), (folder) => core._host_open(folder, threads)))
    throw new Error(`cannot use the data folder ${dataFolder}`);
  return core;
}
