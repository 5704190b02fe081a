import { Refusal } from "./api.js";

const PASSING = ["offline", "no-answer", "busy", "too-slow", "storage"];

/**
 * Whether the same request may well succeed another time.
 * @param {unknown} error
 */
export const isPassing = (error) => error instanceof Refusal && PASSING.includes(error.code);
