// The workers of the tab that keeps the games: one for the sessions, and one for the computer's
// searches, so that no search holds a move up.

import { keepForOffline } from "./offline.js";
import { startWorker } from "./workers.js";

/** @param {Handlers & {closed: () => unknown, failed: () => unknown}} handlers */
export function openTable(handlers) {
  /** @type {import("./workers.js").RunningWorker | undefined} */
  let engine;
  const startEngine = () =>
    startWorker("engine", {
      searched(message) {
        games.post(message);
        keepForOffline.now();
      },
      failed() {
        engine = undefined;
        handlers.trouble({ type: "trouble", code: "offline" });
        games.post({ type: "searched", bytes: new Uint8Array() });
      },
    });
  /** @param {() => unknown} then */
  const closing = (then) => () => {
    games.stop();
    engine?.stop();
    then();
  };
  const games = startWorker("games", {
    ...handlers,
    search(message) {
      const isFirstVisit = !engine && !navigator.serviceWorker?.controller;
      (engine ??= startEngine()).post({ ...message, isFirstVisit });
    },
    closed: closing(handlers.closed),
    failed: closing(handlers.failed),
  });
  return games;
}
