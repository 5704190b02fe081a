// The steps of the lessons that have been done in this browser, each as "rook.2".

import { recall, remember } from "../common/preferences.js";

export const doneSteps = () => recall("lessons", { done: /** @type {string[]} */ ([]) }).done;

/** @param {string[]} steps */
export const noteDone = (steps) =>
  remember("lessons", { done: [...new Set([...doneSteps(), ...steps])] });
