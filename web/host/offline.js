// Has the service worker fetch the rest of the site, once that is in nobody's way.

import { showNote } from "./notes.js";

/** Time to begin a game first. */
const IDLE_MS = 10000;

let isBegun = false;
let timer = 0;

/** @param {ServiceWorker | null} worker */
function follow(worker) {
  const isUpdate = Boolean(navigator.serviceWorker.controller);
  let isInstalled = false;
  const tell = () => {
    isInstalled ||= worker?.state === "installed";
    if (isUpdate && worker?.state === "installed") showNote("note.update");
    if (!isUpdate && !isInstalled && worker?.state === "redundant") showNote("note.not-offline");
  };
  worker?.addEventListener("statechange", tell);
  tell();
}

async function now() {
  if (isBegun) return;
  isBegun = true;
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    registration.onupdatefound = () => follow(registration.installing);
    follow(registration.waiting ?? registration.installing);
  } catch {
    // A private window may have no service workers, and a host without HTTPS has none.
    if (!navigator.serviceWorker?.controller) showNote("note.not-offline");
  }
}

export const keepForOffline = {
  now,
  soon: () => void (timer ||= setTimeout(now, navigator.serviceWorker?.controller ? 0 : IDLE_MS)),
};
