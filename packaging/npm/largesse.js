#!/usr/bin/env node
// `largesse engine`, under Node.js.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { lend, openCore, stayAlive, usualDataFolder } from "./core.js";

const HELP = `largesse: speak UCI or XBoard on standard input

Usage: largesse [engine] [OPTION]...

Options:
  --threads N    the first value of the option Threads
  --hash MB      the first value of the option Hash
  --data FOLDER  where tablebases are kept
  --take-me      also offer Take Me, by an extension of UCI
  --version      show the version
  --help         show this page`;

/** @param {string} message */
const warn = (message) => console.error(`largesse: ${message}`);

/** @type {(message: string, status: number) => never} */
function fail(message, status) {
  warn(message);
  process.exit(status);
}

/** @type {(name: string, text: string | undefined, most: number) => number} */
function count(name, text, most) {
  if (text !== undefined && !(/^[1-9]\d*$/.test(text) && Number(text) <= most))
    throw new Error(`--${name} must be a whole number from 1 to ${most}, not "${text}"`);
  return Number(text ?? 0);
}

function readOptions() {
  const [text, flag] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
  const options = {
    threads: text,
    hash: text,
    data: text,
    "take-me": flag,
    version: flag,
    help: flag,
  };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const command = positionals.join(" ");
    if (command && command !== "engine")
      throw new Error(`this package has only the engine; "${command}" needs the native program`);
    const threads = count("threads", values.threads, 256);
    return { ...values, threads, hash: count("hash", values.hash, 1024) };
  } catch (error) {
    fail(/** @type {Error} */ (error).message, 2);
  }
}

/** @param {ReturnType<typeof readOptions>} options */
async function talk(options) {
  if (process.stdin.isTTY)
    warn('waiting for a chess program to speak UCI or XBoard; "quit" ends it');
  process.stdout.on("error", () => process.exit());
  // One thread listens and one searches; a third stands by while that one is being put away.
  const core = await openCore(options.data ?? usualDataFolder(), 2 + (options.threads || 1), {
    hear: (_, bytes) => process.stdout.write(bytes),
    finish: (_, failure) =>
      process.stdout.write("", () => (failure ? fail(failure, 1) : process.exit())),
    warn,
  });
  /** @param {Uint8Array} bytes */
  const pass = (bytes) =>
    lend(core, bytes, (pointer) => core._talk_hear(pointer, bytes.length)) ||
    fail("out of memory", 1);
  const end = () => pass(new Uint8Array());
  stayAlive();
  core._talk_start(options.threads, options.hash, options["take-me"] ?? false);
  process.stdin.on("data", pass).on("end", end).on("error", end);
}

const options = readOptions();
if (options.help) {
  console.log(HELP);
} else if (options.version) {
  const { version } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
  console.log(`largesse ${version}`);
} else {
  await talk(options).catch((error) => fail(error.message, 1));
}
