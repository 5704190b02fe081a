// index.d.ts documents these, and src/node/calls.c answers them.
import { run, runInTurn } from "./calls.js";

/** @import * as api from "./index.js" */
/** @typedef {[wanted: string, accepts: (value: any) => boolean]} Kind */

/** @type {(low: number, high: number) => Kind} */
const whole = (low, high) => [
  `a whole number from ${low} to ${high}`,
  (value) => Number.isInteger(value) && value >= low && value <= high,
];

/** @type {Kind} */
const text = ["a string", (value) => typeof value === "string"];
/** @type {Kind} */
const flag = ["true or false", (value) => typeof value === "boolean"];

/** @type {Record<string, Kind>} */
const KINDS = {
  variant: text,
  stalemate: text,
  fen: text,
  moves: ["a string or an array of strings", (value) => [value].flat().every(text[1])],
  time: [
    "a number of seconds above 0",
    (value) => Number.isFinite(value) && value > 0 && value <= 1e9,
  ],
  nodes: whole(1, 1e15),
  depth: whole(1, 1000),
  lines: whole(1, 256),
  level: whole(1, 10),
  rating: whole(0, 4000),
  opponent: whole(1, 4000),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
  threads: whole(1, 256),
  hash: whole(1, 1024),
  book: flag,
  tables: flag,
  shortest: flag,
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  onProgress: ["a function", (value) => typeof value === "function"],
};

/**
 * What is given, over the defaults, whose keys are all that may be given.
 * @type {(what: string, given: unknown, defaults: object) => Record<string, any>}
 */
function checked(what, given, defaults) {
  if (typeof given !== "object" || !given) throw new TypeError(`the ${what} must be an object`);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(defaults, name))
      throw new TypeError(
        `"${name}" has no place in the ${what}: use ${Object.keys(defaults).join(", ")}`,
      );
    const [wanted, accepts] = KINDS[name];
    if (!accepts(value)) throw new TypeError(`${name} must be ${wanted}`);
  }
  return { ...defaults, ...Object.fromEntries(entries) };
}

/** @type {(name: string, position: api.Position, variant?: api.Variant) => object} */
function request(name, position, variant = "antichess") {
  const defaults = { variant, stalemate: null, fen: null, moves: [] };
  const read = checked("position", position, defaults);
  return { function: name, ...read, moves: [read.moves].flat().join(" ") };
}

const WORK = { time: 0, nodes: 0, threads: 1, book: true, tables: true, signal: undefined };

/** @type {typeof api.moves} */
export async function moves(position = {}) {
  return run(request("moves", position));
}

/** @type {typeof api.search} */
export async function search(position = {}, options = {}) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const defaults = {
    ...WORK,
    hash: 16,
    depth: 0,
    lines: 1,
    level: 10,
    opponent: 0,
    seed,
    onProgress: null,
  };
  const { signal, onProgress, ...asked } = checked("options", options, defaults);
  if (!(asked.time || asked.depth || asked.nodes || signal)) asked.time = 2;
  const wanted = { ...request("search", position), ...asked, progress: Boolean(onProgress) };
  return runInTurn(wanted, signal, onProgress);
}

/** @type {typeof api.solve} */
export async function solve(position = {}, options = {}) {
  const { signal, ...asked } = checked("options", options, { ...WORK, hash: 128, shortest: false });
  return runInTurn({ ...request("solve", position), ...asked }, signal);
}

/** @type {typeof api.probe} */
export async function probe(position, options = {}) {
  const { signal } = checked("options", options, { signal: undefined });
  return runInTurn(request("probe", position), signal);
}

/** @type {typeof api.predict} */
export async function predict(position = {}, options = {}) {
  const asked = checked("options", options, { rating: 1500 });
  return runInTurn({ ...request("predict", position, "chess"), ...asked });
}
