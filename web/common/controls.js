import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {import("./icons.js").IconName} IconName */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes & {icon?: IconName}} [options]
 */
export const button = (label, onclick, { icon: name, ...attributes } = {}) =>
  h(
    "button",
    { type: "button", onclick, "data-key": label, ...attributes },
    name && icon(name),
    h("span", {}, label),
  );

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {Attributes & {icon?: IconName}} [options]
 */
export const link = (label, href, { icon: name, ...attributes } = {}) =>
  h(
    "a",
    { class: "button", href, "data-key": label, ...attributes },
    name && icon(name),
    h("span", {}, label),
  );

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export const iconButton = (name, label, onclick, attributes = {}) =>
  h(
    "button",
    {
      type: "button",
      class: "quiet",
      "aria-label": label,
      title: label,
      "data-key": name,
      onclick,
      ...attributes,
    },
    icon(name),
  );

let groups = 0;

/**
 * Radio buttons that look like cards or chips.
 * @template {string} T
 * @param {object} group
 * @param {string} group.legend
 * @param {string} group.kind a class
 * @param {T} group.value
 * @param {[T, ...Child[]][]} group.options each value, with its label
 * @param {(value: T) => unknown} group.onchange
 */
export function choices({ legend, kind, value, options, onchange }) {
  const name = `group-${++groups}`;
  const labels = options.map(([option, ...label]) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name,
        value: option,
        checked: option === value,
        "data-key": `${legend} ${option}`,
        onchange: () => onchange(option),
      }),
      ...label,
    ),
  );
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: kind }, ...labels));
}

/**
 * @param {string} label
 * @param {Child[]} control
 */
export const field = (label, ...control) =>
  h("label", { class: "field" }, h("span", {}, label), ...control);

/**
 * @param {string} label
 * @param {string} value
 * @param {[string, string][]} options each value, with its label
 * @param {(value: string) => unknown} onchange
 */
export const menu = (label, value, options, onchange) =>
  field(
    label,
    h(
      "select",
      { "data-key": label, onchange: (event) => onchange(event.target.value) },
      ...options.map(([key, text]) => h("option", { value: key, selected: key === value }, text)),
    ),
  );

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 */
export const checkbox = (label, checked, onchange) =>
  h(
    "label",
    { class: "checkbox" },
    h("input", {
      type: "checkbox",
      checked,
      "data-key": label,
      onchange: (event) => onchange(event.target.checked),
    }),
    label,
  );
