// What the site has to say for itself: about storage, updates, downloads and tablebases.

import { iconButton } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { t } from "../common/text.js";

/** These can wait, so they show only away from the board. */
const notes = h("div", { class: "site-notes", role: "status" });
const trouble = h("div", { role: "alert" });
const progress = h("div");
const download = h("div");
document
  .getElementById("masthead")
  ?.after(
    h(
      "aside",
      { "aria-label": "Largesse" },
      notes,
      h("div", { class: "site-alerts" }, trouble, progress, download),
    ),
  );

/**
 * @param {string} key
 * @param {() => unknown} [onClose]
 */
function card(key, onClose) {
  const close = iconButton("close", t("action.close"), () => {
    element.remove();
    onClose?.();
  });
  const element = h("div", { class: "site-note", "data-text": key }, h("p", {}, t(key)), close);
  return element;
}

/**
 * @param {string} key
 * @param {() => unknown} [onClose]
 */
export function showNote(key, onClose) {
  if (!notes.querySelector(`[data-text="${key}"]`)) notes.append(card(key, onClose));
}

/** @param {string} code of a refusal that no page asked for, such as that of the computer's move */
export function showTrouble(code) {
  const key = `error.${code}`;
  if (!trouble.querySelector(`[data-text="${key}"]`)) fill(trouble, card(key));
}

export const hideTroubles = () => fill(trouble);

/**
 * @param {number} done
 * @param {number} total
 */
export const showProgress = (done, total) =>
  fill(
    progress,
    done < total &&
      h(
        "label",
        { class: "site-note" },
        t("note.tablebases", { done, total }),
        h("progress", { value: done, max: total }),
      ),
  );

/** A quicker one is not worth a word. */
const SLOW_DOWNLOAD_MS = 1500;
/** @type {Set<string>} */
const downloaders = new Set();
let downloadTimer = 0;

/**
 * @param {string} role of the worker that waits for a file
 * @param {boolean} isUnderWay
 */
export function showDownload(role, isUnderWay) {
  downloaders[isUnderWay ? "add" : "delete"](role);
  clearTimeout(downloadTimer);
  if (downloaders.size === 0) return fill(download);
  const note = h("label", { class: "site-note" }, t("note.download"), h("progress"));
  downloadTimer = setTimeout(() => fill(download, note), SLOW_DOWNLOAD_MS);
}

const persistence = () => recall("persistence", { refused: false, told: false });
let hasAsked = false;

function tellOfRefusal() {
  if (persistence().told) return;
  showNote("note.not-persistent", () => remember("persistence", { refused: true, told: true }));
}

/** Once there is something to lose, since some browsers put the question to the user. */
export async function askToPersist() {
  if (hasAsked || document.hidden) return;
  hasAsked = true;
  // Without HTTPS there is no asking.
  const refused = !(await navigator.storage?.persist());
  remember("persistence", { ...persistence(), refused });
  if (refused) tellOfRefusal();
}

if (persistence().refused) {
  Promise.resolve(navigator.storage?.persisted()).then((granted) => granted || tellOfRefusal());
}
