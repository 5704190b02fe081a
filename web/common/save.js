import { h } from "./dom.js";

const KEPT_MS = 60000;

/**
 * Hands the text to the browser as a download.
 * @param {string} name without its ending
 * @param {string} text
 */
export function savePgn(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  h("a", { href, download: `${name}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
