// For the tests that only the site has.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { callIn, Site } from "../site-support.js";
import { DESKTOP, launchChromium, newPage } from "../support.js";

export function useSite() {
  const table = {
    /** A page in a browser of its own, which may start with a database of games. */
    async open(test, path = "games", database = undefined, options = DESKTOP) {
      const page = await newPage(table.browser, options);
      test.after(async () => {
        await page.context().close();
        assert.deepEqual(page.faults, []);
      });
      if (database) await table.site.writeDatabase(page, database);
      await page.goto(`${table.site.url}/#/${path}`);
      await page.locator(".page").waitFor();
      return page;
    },
  };
  before(async () => {
    [table.site, table.browser] = await Promise.all([new Site().start(), launchChromium()]);
  });
  after(() => Promise.all([table.browser?.close(), table.site?.close()]));
  return table;
}

export async function beginGame(page, terms) {
  const { id } = await callIn(page, "games", { seating: "together", ...terms });
  await page.evaluate((hash) => (location.hash = hash), `#/game/${id}`);
  await page.locator(".movable").first().waitFor();
}
