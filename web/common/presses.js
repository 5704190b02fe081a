// A press acts only where it began. The board moves as a finger lands, but the browser clicks
// whatever lies under the finger as it lifts: by then, perhaps, a dialog that the move has opened.

/** @type {{target: Element, surface: Element | null, hasClicked?: boolean} | undefined} */
let press;

/** @param {Element} element */
const surfaceOf = (element) => element.closest("dialog, .board");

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
  (event) => (press = { target: targetOf(event), surface: surfaceOf(targetOf(event)) }),
  { capture: true },
);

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
