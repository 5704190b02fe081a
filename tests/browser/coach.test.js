import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LESSONS } from "../../web/coach/lesson-steps.js";
import { en } from "../../web/text/en.js";
import {
  assertAccessible,
  openGame,
  openPage,
  PHONE,
  plies,
  press,
  sees,
  tap,
  useTable,
} from "./support.js";

const table = useTable();
const LOST_BY_FORCE = "1. d3 g5 2. Bxg5 Bg7 3. Bxe7";

const open = (t, path, options) =>
  openPage(t, table.browser, `${table.server.url}/#/coach/${path}`, options);
const follow = (page, name) => page.getByRole("link", { name }).first().click();
const headline = (page) => page.locator(".status strong").textContent();

async function type(page, move) {
  await page.locator("[role=grid] .movable").first().waitFor();
  await page.locator(".move-box input").fill(move);
  await page.keyboard.press("Enter");
}

/** The moves listed, once there are `least` and the page waits for the player; "Solved!" at the end. */
function settled(least) {
  const words = document.querySelector(".status strong")?.textContent;
  const played = [...document.querySelectorAll(".move")].map((move) => move.textContent);
  if (words === "Solved!") return words;
  return /to play and win|Go on/.test(words) && played.length >= least && played;
}

/** Plays an exercise until it is solved, typing the moves that the server names. */
async function solve(page, start) {
  await page.getByText("to play and win").waitFor();
  await page.locator(".move-box input").focus();
  for (let least = 0; ;) {
    const played = await (await page.waitForFunction(settled, least)).jsonValue();
    if (played === "Solved!") return;
    const { move } = await table.server.api("verdict", {
      ...start,
      moves: played.join(" "),
      time_ms: 20000,
    });
    await page.keyboard.insertText(move);
    await page.keyboard.press("Enter");
    least = played.length + 2;
  }
}

test("from a pasted game to its losing move to a solved puzzle", async (t) => {
  const page = await open(t, "", PHONE);
  await assertAccessible(page, "the coach");
  await follow(page, "Review");
  await page.getByLabel("A game").fill("1. d4 e5 2. a3");
  await press(page, "Review it");
  await sees(page, "a capture is compulsory");
  await page.getByLabel("A game").fill(LOST_BY_FORCE);
  await press(page, "Review it");
  await sees(page, "White was lost by force from 1. d3.");
  await sees(page, "Proved: Black wins");
  await assertAccessible(page, "a review");
  const download = page.waitForEvent("download");
  await press(page, "Save PGN");
  assert.match(readFileSync(await (await download).path(), "utf8"), /1\. d3 \$\d/);

  await follow(page, "Find the win");
  await sees(page, "Black to play and win");
  await solve(page, { fen: (await table.server.api("position", { moves: "d3" })).fen });
  assert.equal(await headline(page), "Solved!");
  await sees(page, "Solved: 1.");
});

test("1.e4 is drilled to the end, and can be defended", async (t) => {
  const page = await open(t, "book");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByRole("button", { name: /^e3 opinion .* published win/ }).waitFor();
  await assertAccessible(page, "the book");
  await follow(page, "Refute 1.e4");
  await solve(page, {});
  assert.equal(await headline(page), "Solved!");
  await page.goBack();
  await follow(page, "Defend 1.e4");
  await sees(page, "Hold out as long as you can");
  assert.equal(await page.getByRole("gridcell").first().getAttribute("data-square"), "a8");
});

test("a puzzle that was missed comes back, and a sheet has its solutions", async (t) => {
  const [puzzle] = (await table.server.api("puzzles")).puzzles;
  const { moves } = await table.server.api("position", { fen: puzzle.fen });
  const page = await open(t, "puzzles", {});
  await type(page, moves.find(({ uci }) => !puzzle.solutions.includes(uci)).uci);
  await sees(page, "That lets the win go");
  await sees(page, "Coming back later: 1.");
  await assertAccessible(page, "a puzzle");

  const shownAfterReload = async () => {
    const asked = page.waitForRequest("**/api/position");
    await page.reload();
    return (await asked).postDataJSON().fen;
  };
  assert.notEqual(await shownAfterReload(), puzzle.fen);
  await page.clock.setSystemTime(Date.now() + 3600_000);
  assert.equal(await shownAfterReload(), puzzle.fen);

  await follow(page, "Print a sheet");
  await sees(page, "Solutions");
  assert.deepEqual(
    [await page.locator("figure").count(), await page.locator("ol li").count()],
    [12, 12],
  );
});

test("an odds game at the table is reviewed by its chances", async (t) => {
  const page = await openGame(t, table, { odds: "knight", moves: "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#" });
  await follow(page, "Review");
  await press(page, "3… Nf6 a blunder");
  await press(page, "Show why");
  await sees(page, "Qxf7#");
  assert.equal(await page.getByText("lost by force").count(), 0);
});

test("the analysis board takes a position, gives table values and keeps variations", async (t) => {
  const page = await open(t, "analysis", PHONE);
  await sees(page, /Moves settled: \d+ of 20/);
  await press(page, "Paste");
  await page.getByLabel("A game").fill("8/8/p7/8/8/8/7P/8 w - - 0 1");
  await press(page, "Analyse");
  await sees(page, "Proved: White wins");
  await assertAccessible(page, "the analysis board");
  await page.getByRole("button", { name: /^h4 tables.*proved loss/ }).click();
  await sees(page, "Proved: Black wins");
  await press(page, "One move back");
  await type(page, "h3");
  await page.locator(".move").getByText("h3").waitFor();
  await press(page, "One move back");
  await press(page, "Main line");
  await page.locator(".move").getByText("h4").waitFor();
});

test("the study checker passes Törngren, and fails a wrong solution", async (t) => {
  const page = await open(t, "study");
  await press(page, "Check it");
  await sees(page, "Sound: exactly one key");
  await page.getByRole("button", { name: "1. h4 proved loss" }).waitFor();
  await assertAccessible(page, "a study");
  await press(page, "Change it");
  await sees(page, "Is it sound?");
  await type(page, "h4");
  await plies(page, 1);
  await press(page, "Check it");
  await sees(page, "The intended solution fails");
});

test("the explorer opens a proof file", async (t) => {
  const proof =
    "largesse-proof 1\nvariant antichess\nstalemate win\nroot k7/8/8/8/8/8/8/1R6 w - - 0 1\nwinner white\nk7/8/8/8/8/8/8/1R6 w - - b1b7\n";
  const page = await open(t, "book");
  for (const [text, outcome] of [
    [proof.replace("b1b7", "b1b2"), "was not accepted"],
    [proof, "Proved: White wins"],
  ]) {
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Open a proof");
    await (
      await chooser
    ).setFiles({ name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
    await sees(page, outcome);
  }
  await page.getByRole("button", { name: /^Rb7.*proved win/ }).waitFor();
});

test("a lesson is played on the board", async (t) => {
  const page = await open(t, "lesson/name=rules&step=3", PHONE);
  await type(page, "Rb2");
  await sees(page, "Look for another move");
  await tap(page, "b1", "b8");
  await sees(page, "Well done!");
  await assertAccessible(page, "a lesson");
  await follow(page, "Next step");
  await sees(page, "Step 4 of 5");
});

test("every step of every lesson is legal and has its words, and the studies win", async () => {
  for (const [name, steps] of Object.entries(LESSONS)) {
    for (const [index, { start, lines }] of steps.entries()) {
      assert.ok(en[`lesson.${name}.${index + 1}`]);
      const { turn } = await table.server.api("position", start);
      for (const line of lines) {
        const query = { ...start, moves: `${start.moves ?? ""} ${line}` };
        const end = await table.server.api("position", query);
        if (!["torngren", "bronstein"].includes(name)) continue;
        const { value } = await table.server.api("verdict", query);
        assert.equal(value, end.turn === turn ? "win" : "loss", `${name} ${index + 1}`);
      }
    }
  }
});
