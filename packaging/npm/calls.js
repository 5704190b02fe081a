// Runs requests in the module, which starts at the first of them.
import { availableParallelism } from "node:os";
import { lend, openCore, stayAlive, usualDataFolder } from "./core.js";

/** Each takes its own memory, of which there are 2 GB in all. */
const MOST_AT_ONCE = Math.min(availableParallelism(), 4);

/** @type {Map<number, {hear: (answer: any) => void, finish: (failure: string | null) => void}>} */
const running = new Map();

/** @type {Promise<import("./core.js").Core> | undefined} */
let opening;

function open() {
  return (opening ??= openCore(usualDataFolder(), 1, {
    // Later, so that no code of the caller's runs, or throws, inside the module.
    hear(call, bytes) {
      const answer = JSON.parse(Buffer.from(bytes).toString());
      queueMicrotask(() => running.get(call)?.hear(answer));
    },
    finish: (call, failure) => queueMicrotask(() => running.get(call)?.finish(failure)),
    warn: (message) => process.emitWarning(message, "Largesse"),
  }));
}

/**
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {(answer: any) => void} [onAnswer] hears every answer, of which the last is the result
 * @returns {Promise<any>}
 */
export async function run(request, signal, onAnswer) {
  const core = await open();
  const call = lend(core, Buffer.from(JSON.stringify(request)), core._call_create);
  if (!call) throw new Error("out of memory");
  const cancel = () => core._call_cancel(call);
  const release = stayAlive();
  /** @type {unknown} */
  let last;
  /** @type {unknown[]} */
  const errors = [];
  /** @param {unknown} answer */
  function hear(answer) {
    last = answer;
    try {
      if (!errors.length) onAnswer?.(answer);
    } catch (error) {
      errors.push(error);
      cancel();
    }
  }
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  const failure = await new Promise((finish) => {
    running.set(call, { hear, finish });
    core._call_start(call);
  });
  signal?.removeEventListener("abort", cancel);
  running.delete(call);
  core._call_destroy(call);
  release();
  if (failure) errors.push(signal?.aborted ? signal.reason : new Error(failure));
  if (errors.length) throw errors[0];
  return last;
}

let busy = 0;

/** @type {(() => void)[]} */
const waiting = [];

/** The same for work that takes a thread, once it is its turn. @type {typeof run} */
export async function runInTurn(request, signal, onAnswer) {
  if (busy < MOST_AT_ONCE) busy++;
  else await new Promise((go) => waiting.push(() => go(undefined)));
  try {
    return await run(request, signal, onAnswer);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else busy--;
  }
}
