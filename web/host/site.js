// The routes without a server. One tab's worker keeps the games, and each tab has its own coach.

import { useHost } from "../common/api.js";
import { askCoach, dismissCoach } from "./coach.js";
import { keepForOffline } from "./offline.js";
import { askTable, changes } from "./tabs.js";
import { FOR_THE_COACH } from "./messages.js";

/** @type {Host["request"]} */
export async function request(path, { method = "GET", body, signal } = {}) {
  const asked = { method, path, body: /** @type {Asked["body"]} */ (body ?? "") };
  let reply = await askTable(asked, signal);
  if (reply.status === FOR_THE_COACH) reply = await askCoach(asked, signal);
  keepForOffline.soon();
  return new Response(reply.body, {
    status: reply.status,
    headers: { "Content-Type": reply.type },
  });
}

/** @type {Host["listen"]} */
function listen(id, kind) {
  const closed = new AbortController();
  /** @type {Stream} */
  const stream = { onmessage: null, onerror: null, close: () => closed.abort() };
  /** @param {string} data */
  const pass = (data) =>
    closed.signal.aborted || stream.onmessage?.(new MessageEvent("message", { data }));
  changes.addEventListener(id, (event) => pass(/** @type {MessageEvent} */ (event).data), {
    signal: closed.signal,
  });
  request(`${kind}/${id}/events`, { signal: closed.signal })
    .then(async (response) => (response.ok ? pass(await response.text()) : Promise.reject()))
    .catch(() => closed.signal.aborted || stream.onerror?.(new Event("error")));
  dismissCoach();
  return stream;
}

useHost({ request, listen });
