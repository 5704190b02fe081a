// A page's address as a token of letters and digits, which is short and shows any damage.
// People keep these, so nothing here may change within a version: see docs/links.md.

import { address, askedIn } from "../common/place.js";

export const VERSION = 1;
export const MAX_LENGTH = 8000;

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE = DIGITS.length;
const PRIME = 805306457;
/** The head, which every version has: where its checksum, length and version end. */
const [CHECKSUM_END, LENGTH_END, HEAD] = [5, 8, 9];

const WORDS = [
  ..."play coach/analysis coach/puzzles coach/replay coach/review coach/study".split(" "),
  ..."variant antichess giveaway suicide takeme codrus chess".split(" "),
  ..."stalemate win fewer joint draw fen moves white black result 1-0 0-1 1/2-1/2".split(" "),
  ..."game copy seat from offer chooser choices".split(" "),
  ..."odds giver variations line ply flip grows aim check quick deep shown pgn".split(" "),
  "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
  "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
];
const SQUARES = [..."12345678"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
const STEPS = SQUARES.flatMap((from) => SQUARES.map((to) => ` ${from}${to}`));

/**
 * @typedef {object} Spelling One way to write a text as a row of symbols.
 * @property {number} size how many symbols there are
 * @property {(text: string) => number[]} write with -1 for what it has no symbol for
 * @property {(symbols: number[]) => string} read
 */

/**
 * @param {string[]} parts
 * @param {(text: string) => string[]} split
 * @returns {Spelling}
 */
function spelledWith(parts, split = (text) => [...text]) {
  const symbolOf = new Map(parts.map((part, symbol) => [part, symbol]));
  return {
    size: parts.length,
    write: (text) => split(text).map((part) => symbolOf.get(part) ?? -1),
    read: (symbols) => symbols.map((symbol) => parts[symbol]).join(""),
  };
}

const steps = spelledWith([...STEPS, ..."qrbnk"], (text) => ` ${text}`.match(/ .{4}|./gs) ?? []);

/** @type {Spelling[]} A text takes the first that can spell it. */
const SPELLINGS = [
  spelledWith(WORDS, (text) => [text]),
  { ...steps, read: (symbols) => steps.read(symbols).slice(1) },
  spelledWith([..."0123456789abcdefghpnrqkPNBRQKw/-, "]),
  spelledWith([..."0123456789abcdefghijklmnopqrstuvwxyz"]),
  {
    size: 256,
    write: (text) => [...new TextEncoder().encode(text)],
    read: (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes)),
  },
];

/**
 * Digits of mixed radix, in which a zero ends each text and the whole.
 * @param {string} text
 * @returns {[digit: number, radix: number][]}
 */
function digitsOf(text) {
  const index = SPELLINGS.findIndex(({ write }) => !write(text).includes(-1));
  const { size, write } = SPELLINGS[index];
  /** @type {[number, number][]} */
  const symbols = [...write(text), -1].map((symbol) => [symbol + 1, size + 1]);
  return [[index + 1, SPELLINGS.length + 1], ...symbols];
}

/** @param {bigint} number */
function textsIn(number) {
  /** @param {number} radix */
  function take(radix) {
    const rest = number / BigInt(radix);
    const digit = Number(number - rest * BigInt(radix));
    number = rest;
    return digit;
  }
  const texts = [];
  for (let spelling; (spelling = SPELLINGS[take(SPELLINGS.length + 1) - 1]);) {
    const symbols = [];
    for (let digit; (digit = take(spelling.size + 1));) symbols.push(digit - 1);
    texts.push(spelling.read(symbols));
  }
  return texts;
}

/** @param {bigint | number} number */
function numeral(number, width = 0) {
  let text = "";
  for (let rest = BigInt(number); rest > 0; rest /= BigInt(BASE))
    text = DIGITS[Number(rest % BigInt(BASE))] + text;
  return text.padStart(width, "0");
}

/** @param {string} text */
const valueOf = (text) =>
  [...text].reduce((sum, digit) => sum * BigInt(BASE) + BigInt(DIGITS.indexOf(digit)), 0n);

/** @param {string} text A prime divides no difference that one wrong digit, or a swap, makes. */
const checksum = (text) => numeral(valueOf(text) % BigInt(PRIME), CHECKSUM_END);

/** @param {string} body */
export function withHead(body, version = VERSION) {
  const rest = numeral(HEAD + body.length, LENGTH_END - CHECKSUM_END) + numeral(version, 1) + body;
  return checksum(rest) + rest;
}

/**
 * @param {string} hash as from address()
 * @returns {string | null} null if it holds too much for a link
 */
export function seal(hash) {
  const slash = hash.lastIndexOf("/");
  const texts = [hash.slice(2, slash), ...Object.entries(askedIn(hash.slice(slash + 1))).flat()];
  const digits = texts.flatMap(digitsOf);
  const bits = digits.reduce((sum, [, radix]) => sum + Math.log2(radix), 0);
  if (HEAD + bits / Math.log2(BASE) > MAX_LENGTH) return null;
  return withHead(
    numeral(digits.reduceRight((sum, [digit, radix]) => sum * BigInt(radix) + BigInt(digit), 0n)),
  );
}

/**
 * Line breaks that a mail has put in, and whatever follows the token, are passed over.
 * @param {string} text
 * @returns {{hash: string} | {fault: "cut" | "altered" | "later", version?: number}}
 */
export function unseal(text) {
  const digits = text.replace(/%[0-9A-F]{2}|[^0-9A-Z]/gi, "");
  if (digits.length < HEAD) return { fault: "cut" };
  const length = Number(valueOf(digits.slice(CHECKSUM_END, LENGTH_END)));
  if (length < HEAD || length > MAX_LENGTH) return { fault: "altered" };
  if (digits.length < length) return { fault: "cut" };
  if (!digits.startsWith(checksum(digits.slice(CHECKSUM_END, length)))) return { fault: "altered" };
  const version = Number(valueOf(digits.slice(LENGTH_END, HEAD)));
  if (version > VERSION) return { fault: "later", version };
  const [path = "", ...rest] = textsIn(valueOf(digits.slice(HEAD, length)));
  if (version < 1 || !/^(play|coach\/[a-z]+)$/.test(path) || rest.length % 2)
    return { fault: "altered" };
  const pairs = rest.flatMap((key, index) => (index % 2 ? [] : [[key, rest[index + 1]]]));
  return { hash: address(path, Object.fromEntries(pairs)) };
}
