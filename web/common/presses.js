// A press acts only where it began. The board moves as a finger lands, but the browser clicks
// whatever lies under the finger as it lifts: by then, perhaps, a dialog that the move has opened.

/**
 * @typedef {object} Press
 * @property {Element} target
 * @property {Element | null} surface
 * @property {HTMLElement | null} control
 * @property {boolean} [hasClicked]
 */

/** @type {Press | undefined} */
let press;

/** @param {Element} element */
const surfaceOf = (element) => element.closest("dialog, .board");

/**
 * @param {Element} element
 * @returns {HTMLElement | null}
 */
const controlOf = (element) => element.closest("button[data-key], a[href]");

/** @param {HTMLElement} control */
const nameOf = (control) => control.getAttribute("href") ?? control.dataset.key;

/** @param {Event} event */
const targetOf = (event) => /** @type {Element} */ (event.target);

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Whether the latest press began on this very element.
 * @param {Element} element
 */
export const wasPressed = (element) => press?.target === element;

addEventListener(
  "pointerdown",
  (event) => {
    const target = targetOf(event);
    press = { target, surface: surfaceOf(target), control: controlOf(target) };
  },
  { capture: true },
);

// A mouse, unlike a finger, clicks nothing if a redraw has replaced the control under it.
addEventListener("pointerup", (event) => {
  const [pressed, twin] = [press?.control, controlOf(targetOf(event))];
  if (event.pointerType !== "mouse" || event.button !== 0 || !pressed || !twin) return;
  if (!pressed.isConnected && nameOf(twin) === nameOf(pressed)) twin.click();
});

/** @param {MouseEvent} event */
function keepToSurface(event) {
  // A key's or a screen reader's click has no press of its own.
  if (!press || press.hasClicked || event.detail === 0) return;
  press.hasClicked = event.type === "click";
  if (press.surface !== surfaceOf(targetOf(event))) swallow(event);
}

addEventListener("mousedown", keepToSurface, { capture: true });
addEventListener("click", keepToSurface, { capture: true });

// A held key likewise repeats into whatever has taken the focus.
addEventListener(
  "keydown",
  (event) => {
    const activates = event.key === "Enter" || event.key === " ";
    if (event.repeat && activates && targetOf(event).matches("button, a")) swallow(event);
  },
  { capture: true },
);
