// The one way from the pages to the routes, whichever host answers them.

import { hasText, t } from "./text.js";

export { onSite } from "./hosting.js";

/** @type {Host} */
let host = {
  request: (path, options) => fetch(`/api/${path}`, options),
  listen: (id, kind) => new EventSource(`/api/${kind}/${id}/events`),
};

/** @param {Host} other in place of the server */
export const useHost = (other) => void (host = other);

/**
 * @param {string} id of that whose changes are wanted
 * @param {"games" | "tournaments"} [kind]
 */
export const listen = (id, kind = "games") => host.listen(id, kind);

/** The server said no, or could not be reached. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message in English
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} path below /api/
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function call(path, options) {
  let response, body;
  try {
    response = await host.request(path, options);
    const isJson = response.headers.get("Content-Type") === "application/json";
    body = await (isJson ? response.json() : response.text());
  } catch {
    throw new Refusal("offline", "the server cannot be reached");
  }
  if (!response.ok) throw new Refusal(body.reason ?? body.code, body.error);
  return body;
}

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export const get = (path, query) => call(query ? `${path}?${new URLSearchParams(query)}` : path);

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export const post = (path, body, signal) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

/** @returns {Promise<TableInfo>} */
export const tableInfo = () => get("table");

/**
 * A refusal in the player's words. Anything else is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function problemText(error) {
  if (!(error instanceof Refusal)) throw error;
  return hasText(`error.${error.code}`) ? t(`error.${error.code}`) : error.message;
}
