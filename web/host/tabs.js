// One tab at a time keeps the games, as a server would, and the others ask it. A phone freezes a
// hidden tab without warning, so any tab may take over. Each takeover has a higher epoch, and the
// database refuses the writes of an earlier one.

import { recall, remember } from "../common/preferences.js";
import { byType } from "./messages.js";
import { askToPersist, hideTroubles, showTrouble } from "./notes.js";
import { openTable } from "./table.js";

/** Of silence from the keeper. Well within the patience of a game's page. */
const TAKEOVER_MS = 1500;

/**
 * @typedef {object} Pending
 * @property {Asked} asked
 * @property {(reply: Reply) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {number} sentTo an epoch
 */

/** Each change of a game, as a MessageEvent that has the game's id for its type. */
export const changes = new EventTarget();

const channel = new BroadcastChannel("largesse.1");
const tabName = crypto.getRandomValues(new Uint32Array(2)).join("-");
/** @type {Map<string, Pending>} */
const pending = new Map();
let requests = 0;
/** The latest that this tab has heard of. */
let epoch = 0;
/** @type {{worker: import("./workers.js").RunningWorker, epoch?: number} | undefined} */
let own;
let isWatching = false;
let hasHeard = false;

/** @type {Handlers} What the keeper tells every tab, its own too. */
const news = {
  keeper(keeper) {
    if (keeper.epoch < epoch) return;
    hasHeard = true;
    epoch = keeper.epoch;
    if (own?.epoch && own.epoch < epoch) own.worker.post({ type: "close" });
    sendPending();
  },
  answer({ ticket, reply }) {
    pending.get(ticket)?.resolve(reply);
    pending.delete(ticket);
  },
  change: ({ id, state }) => changes.dispatchEvent(new MessageEvent(id, { data: state })),
  saved() {
    hideTroubles();
    askToPersist();
  },
  trouble: ({ code }) => showTrouble(code),
};

/** @param {{type: string} & Record<string, unknown>} message */
function tellAll(message) {
  channel.postMessage(message);
  news[message.type](message);
}

channel.onmessage = byType({
  ...news,
  ping: () => own?.epoch && channel.postMessage({ type: "keeper", epoch: own.epoch }),
  ask: (message) => own && own.epoch === message.epoch && own.worker.post(message),
});

/** @param {boolean} inSight A tab in sight need not wait for a keeper that is not. */
const noteSight = (inSight) => own && remember("keeper", { inSight });

document.addEventListener("visibilitychange", () => noteSight(!document.hidden));
addEventListener("pagehide", () => noteSight(false));

function takeOver() {
  const worker = openTable({
    ...Object.fromEntries(Object.keys(news).map((type) => [type, tellAll])),
    keeper(message) {
      own = { worker, epoch: message.epoch };
      if (message.epoch < epoch && epoch > before) return worker.post({ type: "close" });
      epoch = message.epoch;
      tellAll(message);
    },
    closed() {
      own = undefined;
      sendPending();
    },
    failed() {
      noteSight(false);
      own = undefined;
      for (const { reject } of pending.values()) reject(new Error("the table has stopped"));
      pending.clear();
    },
  });
  const before = epoch;
  own = { worker };
  noteSight(!document.hidden);
}

/** For as long as requests wait, the keeper must show that it is awake. */
function watchKeeper() {
  isWatching = true;
  hasHeard = false;
  channel.postMessage({ type: "ping" });
  setTimeout(() => {
    isWatching = false;
    if (own || pending.size === 0) return;
    if (hasHeard) sendPending();
    else takeOver();
  }, TAKEOVER_MS);
}

function sendPending() {
  if (pending.size === 0 || (own && own.epoch !== epoch)) return;
  if (!own && !document.hidden && !recall("keeper", { inSight: false }).inSight) return takeOver();
  for (const [ticket, each] of pending) {
    if (each.sentTo === epoch) continue;
    each.sentTo = epoch;
    const message = { type: "ask", ticket, epoch, asked: each.asked };
    if (own) own.worker.post(message);
    else channel.postMessage(message);
  }
  if (!own && !isWatching) watchKeeper();
}

/**
 * @param {Asked} asked
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Reply>}
 */
export const askTable = (asked, signal) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const ticket = `${tabName} ${++requests}`;
    pending.set(ticket, { asked, resolve, reject, sentTo: 0 });
    signal?.addEventListener("abort", () => pending.delete(ticket) && reject(signal.reason));
    sendPending();
  });
