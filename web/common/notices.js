// Dialogs, toasts and words for a screen reader.

import { problemText } from "./api.js";
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { wasPressed } from "./presses.js";
import { t } from "./text.js";

const TOAST_MS = 4000;
let toastTimer = 0;

/**
 * The `kind` of a dialog or toast for the player who sits opposite, or for anyone else.
 * @param {boolean} [isFar]
 */
export const turnedIf = (isFar) => (isFar ? "turned" : "");

/**
 * @param {string} message
 * @param {string} [kind] a class
 */
export function toast(message, kind = "") {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  element.className = kind;
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_MS);
}

/**
 * @param {unknown} error
 * @param {string} [kind] a class
 */
export const report = (error, kind) => toast(problemText(error), kind);

/** @param {string} message */
export function speak(message) {
  const log = /** @type {HTMLElement} */ (document.getElementById("spoken"));
  log.append(h("p", {}, message));
  if (log.children.length > 5) log.firstElementChild?.remove();
}

/**
 * Shows a modal dialog until its content calls `close`, or the player dismisses it.
 * @template T
 * @param {string} title
 * @param {(close: (answer?: T) => void) => Child[]} content
 * @param {string} [kind] classes: "wide", "turned", or "steady" if a click outside must not close it
 * @returns {Promise<T | undefined>}
 */
export function dialog(title, content, kind = "") {
  return new Promise((resolve) => {
    const element = h("dialog", { class: kind, "aria-label": title });
    /** @param {T} [answer] */
    const close = (answer) => {
      resolve(answer);
      element.close();
      element.remove();
    };
    element.append(
      h(
        "div",
        { class: "sheet" },
        h("h2", {}, title),
        ...content(close),
        iconButton("close", t("action.close"), () => close(), { class: "quiet dismiss" }),
      ),
    );
    element.addEventListener("close", () => close());
    element.addEventListener("click", ({ target }) => {
      const isOutside = target === element && wasPressed(element);
      if (isOutside && !element.classList.contains("steady")) close();
    });
    document.body.append(element);
    element.showModal();
  });
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} [kind]
 * @returns {Promise<boolean | undefined>}
 */
export const confirmed = (question, yes, kind) =>
  dialog(
    question,
    (close) => [
      h(
        "div",
        { class: "row end" },
        button(t("action.cancel"), () => close(false)),
        button(yes, () => close(true), { class: "danger" }),
      ),
    ],
    kind,
  );
