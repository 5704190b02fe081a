// The address holds the user's place, so that Back, a reload and a second tab lose nothing.

const RETRY_MS = 1000;

/**
 * @param {string} path such as "coach/book"
 * @param {object} [asked] empty values are left out
 */
export function address(path, asked = {}) {
  const entries = Object.entries(asked).filter(([, value]) => value);
  return `#/${path}/${new URLSearchParams(entries)}`;
}

/** @param {string} [query] the last part of an address */
export const askedIn = (query) => Object.fromEntries(new URLSearchParams(query));

/**
 * Opens a page afresh, even the one that is open.
 * @param {string} hash
 */
export function visit(hash) {
  if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}

/**
 * For a page that is opening: a function that rewrites its address, with no new step for Back.
 * @param {AbortSignal} signal
 * @returns {(hash: string) => void}
 */
export function placeKeeper(signal) {
  let own = location.hash;
  let retry = 0;
  return function keep(hash) {
    clearTimeout(retry);
    // The address changes a moment before the page is told that it has been left.
    if (signal.aborted || location.hash !== own || hash === own) return;
    try {
      history.replaceState(null, "", hash);
    } catch {
      // Browsers ration these calls, and a held arrow key runs out. Some throw, some ignore.
    }
    own = location.hash;
    if (own !== hash) retry = setTimeout(keep, RETRY_MS, hash);
  };
}
