// The workbench: from a player's games to a drilled repertoire, and endings and studies.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { follow, headline, listed, type } from "./coach-support.js";
import { touchButton } from "./game-support.js";
import { assertAccessible, openPage, PHONE, press, sees, useTable } from "./support.js";

const table = useTable();

const PUBLIC_GAMES = new URL("../../../shared/data/lichess-antichess.pgn", import.meta.url);

const open = (t, name, asked = {}, device = undefined) =>
  openPage(
    t,
    table.browser,
    `${table.server.url}/#/coach/${name}/${new URLSearchParams(asked)}`,
    device,
  );

async function bring(page, button, text) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, button);
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text) };
  await (await chooser).setFiles(file);
}

const section = (page, title) => page.locator(`h2:text-is("${title}") + *`).first();

/** Answers each question of the drill with the move that `answers` has after the moves so far. */
async function drill(page, answers) {
  for (;;) {
    await sees(page, /What do you play here|The drill is finished/);
    if ((await headline(page)) === "The drill is finished") return;
    const played = await listed(page);
    await type(page, answers[played.length]);
    await page.waitForFunction(
      (count) => document.querySelectorAll(".move").length > count,
      played.length,
    );
  }
}

const game = (white, black, moves) =>
  `[Variant "Antichess"]\n[White "${white}"]\n[Black "${black}"]\n\n${moves}\n\n`;

test("one player's mistakes become exercises, and a repertoire is held up to the games", async (t) => {
  const page = await open(t, "my-games", {}, PHONE);
  await bring(
    page,
    "Import games",
    game("Åse <b>", "Bo", "1. d3 g5 2. Bxg5 0-1") +
      game("Åse <b>", "Cy", "1. d3 g5 2. Bxg5 Bg7 0-1") +
      game("Åse <b>", "Cy", "1. e3 c5 2. Bb5 1-0") +
      game("Bo", "Åse <b>", "1. e4 a6 1-0"),
  );
  await press(page, "Review them all");
  await sees(page, "Reviewed: 4 of 4");
  await page.reload();
  await sees(page, "Missed wins: 1. Losing moves: 2.");
  assert.match(await page.locator(".leak").first().innerText(), /d3\?\?\s+.*played in 2 games/);
  await assertAccessible(page, "my games");
  await follow(page, "Train them as exercises");
  await sees(page, /to play and (win|not lose)/);
  await assertAccessible(page, "an exercise");

  await page.goto(`${table.server.url}/#/coach/repertoire/`);
  await bring(page, "Import PGN", "1. e3 (1. d3) b5 2. Bxb5 Ba6 3. Bxd7 *");
  await sees(page, "6 moves were added");
  await sees(page, "Each move has had a brief check");
  assert.match(await section(page, "Proved to lose").innerText(), /d3/);
  assert.match(await page.locator("main").innerText(), /not covered\s+(.|\n)*1\.\s?e3 c5/i);
  await assertAccessible(page, "the repertoire");
  const saving = page.waitForEvent("download");
  await press(page, "Export PGN");
  assert.match(readFileSync(await (await saving).path(), "utf8"), /1\. e3\s+\(1\. d3\) 1\.\.\. b5/);

  await follow(page, "Choose moves");
  await sees(page, "2 games · 0%");
  await assertAccessible(page, "the explorer");
  await touchButton(page, "d3 is in my repertoire");
  await page.locator('[data-key="keep d2d3"][aria-pressed=false]').waitFor();
  await page.goBack();
  await sees(page, "Your lines: 1");
});

test(
  "public games lead through a leak and its repair to a finished drill",
  { skip: !existsSync(PUBLIC_GAMES) && "SKIPPED: ../shared is absent" },
  async (t) => {
    const page = await open(t, "");
    await follow(page, /^Workbench/);
    await assertAccessible(page, "the workbench");
    await follow(page, /^My games/);
    await bring(page, "Import games", readFileSync(PUBLIC_GAMES));
    await sees(page, /\b500 games/);
    await press(page, "Review them all");
    const leak = page.locator(".leak").first();
    await leak.waitFor();
    await press(page, "Pause");
    await page.getByRole("button", { name: "Pause" }).waitFor({ state: "detached" });
    await assertAccessible(page, "a leak");
    const line = (await leak.locator("strong").textContent())
      .replace(/\d+\.+ ?|\?/g, "")
      .split(" ");
    const repair = leak.getByRole("button", { name: /in my repertoire/ });
    const better = (await repair.textContent()).split(" ")[1];
    assert.notEqual(better, line.at(-1));
    await repair.click();

    await sees(page, "Your lines: 1");
    await follow(page, /^Drill: \d+ due/);
    await sees(page, "What do you play here?");
    await assertAccessible(page, "the drill");
    await drill(page, line.with(-1, better));
    await sees(page, "Wrong: 0. Left: 0.");
    await sees(page, "The next position is due on");
    await follow(page, "Repertoire");
    await sees(page, "Nothing is due");
  },
);

test("a repertoire and reviews come from an export, and go into the next", async (t) => {
  const sample = new URL("../samples/export-work-1.pgn", import.meta.url);
  const workIn = (path) =>
    JSON.parse(/^% LargessePuzzles (.*)/m.exec(readFileSync(path, "utf8"))[1]).work;
  const page = await openPage(t, table.browser, `${table.server.url}/#/games`);
  await press(page, "Import games");
  await page.getByLabel("A PGN file").setInputFiles(fileURLToPath(sample));
  await press(page, "Import");
  await sees(page, "and lessons was added.");
  await press(page, "Done");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  assert.deepEqual(workIn(await download.path()), workIn(sample));
  await page.goto(`${table.server.url}/#/coach/repertoire/`);
  await sees(page, "1. e3 b5 2. Bxb5 Ba6 3. Bxd7");
});

test("the book proves what it shows, and still knows it after a reload", async (t) => {
  const page = await open(t, "book", { moves: "e2e3 b7b5 f1b5" });
  const lost = (san) => page.locator(".finding", { hasText: san }).filter({ hasText: /los/i });
  await Promise.all(["d5", "d6", "Nc6"].map((san) => lost(new RegExp(`^${san}`)).waitFor()));
  await assertAccessible(page, "the book");
  await page.goto(`${table.server.url}/#/coach/`);
  await page.reload();
  const { value } = await table.server.api("book", { moves: "e2e3 b7b5 f1b5 d7d5" });
  assert.equal(value, "win");
});

test("an ending is won against the longest defence, and ticked off in the course", async (t) => {
  const page = await open(t, "endings", {}, PHONE);
  await assertAccessible(page, "the endings");
  await follow(page, /Rook against Knight/i);
  await sees(page, "to play and win");
  await assertAccessible(page, "an ending");
  const fen = new URLSearchParams(page.url().split("/ending/")[1]).get("fen");
  const { dtm } = await table.server.api("tables/probe", { fen });
  for (let plies = 0; plies < dtm; plies += 2) {
    await page.waitForFunction((n) => document.querySelectorAll(".move").length === n, plies);
    const probe = await table.server.api("tables/probe", {
      fen,
      moves: (await listed(page)).join(" "),
    });
    assert.equal(probe.dtm, dtm - plies);
    await type(page, probe.stubborn);
  }
  await sees(page, "Solved!");
  await page.locator(".move-box input").blur(); // which on a phone moves what lies below it
  await follow(page, "Endgame trainer");
  await page.locator(".tiles .done", { hasText: /Rook against Knight/i }).waitFor();
});

test("an ending's statistics", async (t) => {
  const page = await open(t, "statistics", { class: "NvN" }, PHONE);
  await sees(page, "would rather not move in 256 positions");
  await assertAccessible(page, "statistics");
});

test("a study is read from a list of men, and printed with its twin", async (t) => {
  const page = await open(t, "study");
  await press(page, "Paste");
  await page.getByLabel("A list of pieces").fill("White: a2; Black: h6");
  await page.locator("dialog .primary").click();
  await page.getByRole("gridcell", { name: /h6.*pawn/i }).waitFor();
  await page.getByLabel("Twins").fill("h6-g6");
  await assertAccessible(page, "a study");
  await page.locator(".status .primary").click();
  await page.locator(".twins .finding").waitFor();
  for (const words of ["Set play", "Zugzwang after", "Only a waste of time", "Variations"])
    await sees(page, words);
  await assertAccessible(page, "a checked study");
  await page.locator(".finding", { hasText: "the only answer" }).last().click();
  await page.locator(".move", { hasText: "--" }).waitFor();
  await follow(page, "Print");
  await sees(page, /1\.\s?a4!/);
  await assertAccessible(page, "a printed study");
});

test("a file of puzzles joins the Puzzles page", async (t) => {
  const page = await open(t, "puzzles");
  const text = readFileSync(new URL("../samples/exercises-1.pgn", import.meta.url));
  await bring(page, "Open a file of puzzles", text);
  await sees(page, "White to play and not lose");
  await type(page, "e4");
  await sees(page, "That loses");
});
