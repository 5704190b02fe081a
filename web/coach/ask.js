// Requests that are given up in time, so that no page waits for good.

import { call, post, Refusal } from "../common/api.js";

/** Beyond the time asked for. The server itself takes up to 15 s more, to build tables. */
const PATIENCE_MS = 20000;
const PROOF_MS = 300000;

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

/** @param {string} path */
export const lookUp = (path) => inTime((signal) => call(path, { signal }));

/** @param {File} body */
export const sendProof = (body) =>
  inTime((signal) => call("proof", { method: "POST", body, signal }), PROOF_MS);
