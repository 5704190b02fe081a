// Why a typed move is refused, in the player's language.

import { test } from "node:test";
import { en } from "../../web/text/en.js";
import { it } from "../../web/text/it.js";
import { no } from "../../web/text/no.js";
import { openGame, openPage, useTable } from "./support.js";

const table = useTable();

/** White must capture, and can in three places. */
const fen = "6r1/5P2/8/Pp6/8/5p2/8/4N1N1 w - b6 0 2";

async function checkRefusals(page, texts, knight) {
  const reasons = {
    [`${knight}xf3`]: "ambiguous",
    fxg8: "no-promotion",
    a5b5: "en-passant",
    [`${knight}xg8`]: "unreachable",
    zork: "not-a-move",
    a6: "must-capture",
  };
  await page.locator("[role=grid] .movable").first().waitFor();
  for (const [move, reason] of Object.entries(reasons)) {
    await page.locator(".move-box input").fill(move);
    await page.keyboard.press("Enter");
    await page.locator("#toast").getByText(texts[`error.${reason}`]).waitFor();
  }
}

for (const [locale, texts, knight] of [
  ["en", en, "N"],
  ["it", it, "C"],
  ["nb", no, "S"],
]) {
  test(`a game gives the reason for each refusal, in ${locale}`, async (t) => {
    await checkRefusals(await openGame(t, table, { fen }, { locale }), texts, knight);
  });
}

test("the coach's board gives the same reasons", async (t) => {
  const url = `${table.server.url}/#/coach/analysis/${new URLSearchParams({ fen })}`;
  await checkRefusals(await openPage(t, table.browser, url, { locale: "it" }), it, "C");
});
