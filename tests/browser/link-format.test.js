import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { address } from "../../web/common/place.js";
import { MAX_LENGTH, seal, unseal, VERSION, withHead } from "../../web/links/format.js";

const SAMPLES = Object.values(
  JSON.parse(readFileSync(new URL("../samples/links-1.json", import.meta.url))),
);
const DIGITS = [..."0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

function dice(seed) {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const pick = (list) => list[below(list.length)];
  const several = (most, make) => Array.from({ length: 1 + below(most) }, make);
  const square = () => pick("abcdefgh") + pick("12345678");
  const move = () => square() + square();
  return { below, pick, several, move };
}

test("the links of version 1 open as they were made", () => {
  for (const sample of SAMPLES) assert.deepEqual(unseal(sample.token), { hash: sample.address });
});

test("any address comes back whole, from letters and digits alone", () => {
  const { pick, several, move } = dice(1);
  const oddities = [...'aZ09 /&=%+#\n"\\<åò李🙂\ufeff\0', "e2e4", " e2e4", "q", "win"];
  const texts = [
    () => several(60, () => move() + pick(["", "", "", "q", "k"])).join(" "),
    () => several(60, () => pick("pnbrqkPNBRQK12345678/ w-")).join(""),
    () => several(12, () => pick(oddities)).join(""),
    () => pick(["fen", "white", "1/2-1/2", "0000", "constructor"]),
  ];
  const text = () => pick(texts)();
  for (let round = 0; round < 500; round++) {
    const hash = address("coach/study", Object.fromEntries(several(5, () => [text(), text()])));
    assert.match(seal(hash), /^[0-9A-Za-z]+$/);
    assert.deepEqual(unseal(seal(hash)), { hash });
  }
});

test("every cut, changed character and swap of neighbours is refused", () => {
  for (const { token } of SAMPLES) {
    for (let at = 0; at < token.length; at++) {
      const [before, after] = [token.slice(0, at), token.slice(at + 1)];
      assert.deepEqual(unseal(before), { fault: "cut" });
      const swapped = before + after.slice(0, 1) + token[at] + after.slice(1);
      const damaged = [...DIGITS, ..."-_%é", ""].map((other) => before + other + after);
      for (const text of [swapped, ...damaged].filter((each) => each !== token))
        assert.ok(["cut", "altered"].includes(unseal(text).fault), text);
    }
  }
});

test("what a message puts round a link, or into it, does no harm", () => {
  const [{ token, address: hash }] = SAMPLES;
  const broken = (gap) => token.slice(0, 20) + gap + token.slice(20);
  for (const text of [`${token}).`, `${token} your move!`, broken("\n> "), broken("%0D%0A%20")])
    assert.deepEqual(unseal(text), { hash });
});

test("a later version is refused by name", () => {
  assert.deepEqual(unseal(withHead("anything", VERSION + 1)), { fault: "later", version: 2 });
});

test("noise with a right checksum is refused, or leads to one of the pages", () => {
  const { below, pick, several } = dice(2);
  const outcomes = new Set();
  for (let round = 0; round < 3000; round++) {
    // The last digits name the page.
    const ending = pick(SAMPLES)
      .token.slice(9)
      .slice(-1 - below(12));
    const { fault, hash } = unseal(withHead(several(80, () => pick(DIGITS)).join("") + ending));
    assert.match(fault ?? hash, /^(altered|#\/(play|coach\/[a-z]+)\/[\w%+&=*.-]*)$/);
    outcomes.add(fault ?? "opens");
  }
  assert.equal(outcomes.size, 2);
  assert.deepEqual(unseal(seal(address("game/0123456789ab"))), { fault: "altered" });
});

test("a game of 200 moves fits a QR code, and too much is refused", () => {
  const { move } = dice(3);
  const moves = (plies) => Array.from({ length: plies }, move).join(" ");
  const { address: game } = SAMPLES.find((sample) => sample.address.includes("copy="));
  const token = (plies) => seal(game.replace(/moves=[^&]*/, `moves=${moves(plies)}`));
  assert.ok(token(400).length < 920);
  assert.ok(token(3900).length <= MAX_LENGTH && unseal(token(3900)).hash);
  assert.equal(token(4000), null);
});
