import { get, onSite } from "./api.js";
import { link } from "./controls.js";
import { h } from "./dom.js";
import { report } from "./notices.js";

const KEPT_MS = 60000;

/**
 * Hands the text to the browser as a download.
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function saveFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * @param {string} name without its ending
 * @param {string} text
 */
export const savePgn = (name, text) => saveFile(`${name}.pgn`, "application/x-chess-pgn", text);

/**
 * A link to a game's PGN. On the site no server is behind it, so the page does the saving.
 * @param {string} label
 * @param {string} id
 */
export function pgnLink(label, id) {
  const path = `games/${id}/pgn`;
  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    get(path).then((text) => savePgn(id, text), report);
  }
  const href = onSite ? location.hash : `/api/${path}`;
  return link(label, href, { icon: "download", download: true, onclick: onSite && save });
}
