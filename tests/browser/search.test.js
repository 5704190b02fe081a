import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { follow, listed } from "./coach-support.js";
import {
  assertAccessible,
  openPage,
  PHONE,
  plies,
  press,
  PROGRAM,
  sees,
  SERVER_ONLY,
  useTable,
} from "./support.js";

const table = useTable();

/** Runs a command on the search of 1.b3 in the server's data folder. */
const onSearch = (command, ...words) =>
  execFileSync(PROGRAM, [command, "--moves", "b3", "--data", table.server.folder, ...words], {
    stdio: ["ignore", "pipe", "ignore"],
  }).toString();

const solve = () =>
  onSearch("solve", "--winner", "white", "--no-tables", "--threads", 1, "--nodes", 30000);

const pressed = (page, name, is = true) =>
  page.getByRole("button", { name, exact: true, pressed: is }).waitFor();

test("a search is found, walked through, steered and followed", SERVER_ONLY, async (t) => {
  solve();
  const page = await openPage(t, table.browser, `${table.server.url}/#/coach/`);
  await follow(page, /1\. b3/);
  await sees(page, "The search for White’s win is stopped.");
  await sees(page, /Defences: \d+ of 20 open/);
  await assertAccessible(page, "a search");

  await press(page, "Work on a6 first");
  await pressed(page, "Work on a6 first");
  await press(page, "Set h6 aside");
  await pressed(page, "Set h6 aside");
  assert.match(onSearch("status"), /1\.\.\. h6 +\(set aside\)/);
  await press(page, "Set h6 aside");
  await pressed(page, "Set h6 aside", false);

  solve();
  await page.getByRole("button", { name: /^Goes on with 1… a6/ }).click();
  await page.waitForFunction(() => document.querySelector(".move")?.textContent === "a6");
  const line = await listed(page);
  await page.reload();
  await plies(page, line.length);
  assert.deepEqual(await listed(page), line);
});

test(
  "on a phone a hardly tried attack is steered, until the search ends",
  SERVER_ONLY,
  async (t) => {
    solve();
    const [{ path }] = (await table.server.api("searches")).searches;
    const [{ uci }] = (await table.server.api("search", { path })).tree.children;
    const place = new URLSearchParams({ path, moves: uci });
    const page = await openPage(
      t,
      table.browser,
      `${table.server.url}/#/coach/search/${place}`,
      PHONE,
    );
    await sees(page, /Attacks: \d+ of \d+ open/);
    await assertAccessible(page, "a search on a phone");
    const last = page.getByRole("button", { name: /^Work on .* first$/ }).last();
    const name = await last.getAttribute("aria-label");
    await last.click();
    await pressed(page, name);

    rmSync(join(table.server.folder, "solved"), { recursive: true });
    await sees(page, "That search has ended");
  },
);
