// Requests that are given up in time, so that no page waits for good.

import { call, post, Refusal } from "../common/api.js";

/** Beyond the time asked for. The server itself takes up to 15 s more, to build tables. */
const PATIENCE_MS = 20000;
const BUILDING_MS = 30000;
const FILE_MS = 300000;

/**
 * @param {(signal: AbortSignal) => Promise<any>} send
 * @param {number} [workMs]
 * @param {AbortSignal} [leaving]
 */
async function inTime(send, workMs = 0, leaving) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), workMs + PATIENCE_MS);
  leaving?.addEventListener("abort", () => request.abort(), { signal: request.signal });
  if (leaving?.aborted) request.abort();
  try {
    return await send(request.signal);
  } catch (error) {
    const isLate = request.signal.aborted && !leaving?.aborted;
    throw isLate ? new Refusal("no-answer", "the server has not answered") : error;
  } finally {
    clearTimeout(timer);
    request.abort();
  }
}

/**
 * @param {string} path
 * @param {Query & {time_ms?: number} | object} body
 * @param {AbortSignal} [leaving]
 */
export const ask = (path, body, leaving) =>
  inTime((signal) => post(path, body, signal), "time_ms" in body ? body.time_ms : 0, leaving);

/**
 * For a route that builds tablebases. Those that it finishes stay, so it is asked until it is done.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} leaving
 */
export async function askWhileBuilding(path, body, leaving) {
  for (;;) {
    try {
      return await ask(path, { ...body, time_ms: BUILDING_MS }, leaving);
    } catch (error) {
      if (leaving.aborted || !(error instanceof Refusal && error.code === "too-slow")) throw error;
    }
  }
}

/** @param {string} path */
export const lookUp = (path) => inTime((signal) => call(path, { signal }));

/**
 * @param {string} path
 * @param {Blob | string} body
 */
export const sendFile = (path, body) =>
  inTime((signal) => call(path, { method: "POST", body, signal }), FILE_MS);

/**
 * For a route that reads the stored games, which it first has to take in, a slice at a time.
 * @template {{indexing: boolean}} T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} signal
 */
export async function onceIndexed(request, signal) {
  for (;;) {
    const answer = await request();
    if (!answer.indexing || signal.aborted) return answer;
  }
}
