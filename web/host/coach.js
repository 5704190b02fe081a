// This tab's coach: one worker, which takes requests in turn.

import { startWorker } from "./workers.js";

/**
 * Without shared memory, only ending a busy worker stops it, and all that it has learned goes too.
 * So work that nobody waits for gets a moment to end by itself.
 */
const GRACE_MS = 400;

/**
 * @typedef {object} Job
 * @property {Asked} asked
 * @property {(reply: Reply) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @type {import("./workers.js").RunningWorker | undefined} */
let worker;
/** @type {Job | undefined} */
let running;
/** @type {Set<Job>} */
const waiting = new Set();

function runNext() {
  [running] = waiting;
  if (!running) return;
  waiting.delete(running);
  worker ??= startWorker("coach", {
    answer({ reply }) {
      running?.resolve(reply);
      runNext();
    },
    failed: restart,
  });
  worker.post({ type: "ask", asked: running.asked });
}

function restart() {
  running?.reject(new Error("the coach has stopped"));
  worker?.stop();
  worker = undefined;
  runNext();
}

/**
 * @param {Asked} asked
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Reply>}
 */
export const askCoach = (asked, signal) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const job = { asked, resolve, reject };
    signal?.addEventListener("abort", () => {
      reject(signal.reason);
      waiting.delete(job);
      if (running === job) setTimeout(() => running === job && restart(), GRACE_MS);
    });
    waiting.add(job);
    if (!running) runNext();
  });

/** Frees its memory, which a WebAssembly instance never gives back, once it has nothing to do. */
export function dismissCoach() {
  if (running) setTimeout(() => running || restart(), 2 * GRACE_MS);
  else restart();
}
