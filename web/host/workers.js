// Starts workers. Each has one thread and its own instance of the one WebAssembly module.

import { keepFiles } from "./database.js";
import { byType } from "./messages.js";
import { showDownload, showNote, showProgress } from "./notes.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const response = await fetch(WASM_FILE);
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(unpacked, { headers }));
}

/**
 * A worker takes messages at once, and deals with them in order when it is ready.
 * @param {"games" | "engine" | "coach"} role
 * @param {Handlers & {failed: () => unknown}} handlers `failed` hears that the worker is gone
 */
export function startWorker(role, handlers) {
  const worker = new Worker(WORKER_FILE, { type: "module", name: role });
  function stop() {
    worker.terminate();
    worker.onmessage = worker.onerror = null;
    showDownload(role, false);
    if (role === "coach") showProgress(0, 0);
  }
  /** @param {{cause?: unknown}} failure */
  function failed({ cause }) {
    if (!worker.onmessage) return;
    console.warn(`The ${role} worker failed.`, cause);
    stop();
    handlers.failed();
  }
  worker.onerror = (event) => failed({ cause: event.message });
  worker.onmessage = byType({
    progress: ({ done, total }) => showProgress(done, total),
    download: ({ isUnderWay }) => showDownload(role, isUnderWay),
    keep: ({ files }) => keepFiles(files).catch(() => showNote("note.tablebases-unkept")),
    ...handlers,
    failed,
  });
  const site = new URL(".", location.href).href;
  (compiled ??= compile()).then(
    (module) => worker.postMessage({ type: "start", module, site }),
    (cause) => {
      compiled = undefined;
      failed({ cause });
    },
  );
  return { stop, post: (/** @type {object} */ message) => worker.postMessage(message) };
}

/** @typedef {ReturnType<typeof startWorker>} RunningWorker */
