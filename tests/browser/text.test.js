import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { en } from "../../web/text/en.js";
import { club } from "../../web/text/en/club.js";
import { coach } from "../../web/text/en/coach.js";
import { lessons } from "../../web/text/en/lessons.js";
import { it } from "../../web/text/it.js";
import "../../web/text/club.js";
import "../../web/text/coach.js";
import { no } from "../../web/text/no.js";

/** Each first group that `pattern` finds in the files below a folder of the checkout. */
function foundIn(folder, pattern) {
  const root = new URL(`../../${folder}/`, import.meta.url);
  return readdirSync(root, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory()
      ? foundIn(`${folder}/${entry.name}`, pattern)
      : [...readFileSync(new URL(entry.name, root), "utf8").matchAll(pattern)].map(
          ([, key]) => key,
        ),
  );
}

test("every translation has the same texts, with the same blanks", () => {
  const blanks = (texts) =>
    Object.entries(texts).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()]);
  assert.deepEqual(blanks(no), blanks(en));
  assert.deepEqual(blanks(it), blanks(en));
});

test("every text that the page names exists", () => {
  const keys = foundIn("web", /\bt\(\s*"([^"]+)"/g);
  assert.ok(keys.length > 100);
  assert.deepEqual(
    keys.filter((key) => !(key in en)),
    [],
  );
});

test("every rung of either ladder has a name, and words for giving it", () => {
  const rungs = foundIn("src/rules", /^ {4}\{"([a-z-]+)", /gm);
  assert.ok(rungs.includes("queen") && rungs.includes("lone-king"));
  assert.deepEqual(
    rungs.filter((odds) => odds !== "none" && !(`odds.${odds}` in en && `gift.${odds}` in en)),
    [],
  );
});

test("the pages outside the coach need none of the words that come with it", () => {
  const folders = readdirSync(new URL("../../web/", import.meta.url), {
    withFileTypes: true,
  }).filter((entry) => entry.isDirectory() && !["coach", "text"].includes(entry.name));
  const keys = folders.flatMap(({ name }) => foundIn(`web/${name}`, /\bt\(\s*"([^"]+)"/g));
  assert.deepEqual(
    keys.filter((key) => key in coach || key in lessons),
    [],
  );
});

test("the pages outside the club need none of the words that come with it", () => {
  const folders = readdirSync(new URL("../../web/", import.meta.url), {
    withFileTypes: true,
  }).filter((entry) => entry.isDirectory() && !["club", "text"].includes(entry.name));
  const keys = folders.flatMap(({ name }) => foundIn(`web/${name}`, /\bt\(\s*"([^"]+)"/g));
  assert.deepEqual(
    keys.filter((key) => key in club),
    [],
  );
});

test("every reason for refusing a typed move has words", () => {
  const reasons = foundIn("src/notation", /\[LG_FAULT_\w+\] = "([\w-]+)"/g);
  assert.ok(reasons.length > 10);
  assert.deepEqual(
    reasons.filter((reason) => !(`error.${reason}` in en)),
    [],
  );
});

test("every refusal that a player can meet has words", () => {
  const pattern = /REFUSED_\w+,\s*"([\w-]+)"/g;
  const codes = new Set(
    ["session", "api", "server"].flatMap((name) => foundIn(`src/${name}`, pattern)),
  );
  const unworded = [...codes].filter((code) => !(`error.${code}` in en));
  assert.deepEqual(unworded.sort(), ["bad-input", "wrong-host", "wrong-origin"]);
});
