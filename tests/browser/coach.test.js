import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import "../../web/text/coach.js";
import { en } from "../../web/text/en.js";
import { follow, headline, listed, solve, type } from "./coach-support.js";
import {
  assertAccessible,
  ON_SITE,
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
  await solve(table.server, page, {
    fen: (await table.server.api("position", { moves: "d3" })).fen,
  });
  assert.equal(await headline(page), "Solved!");
  await sees(page, "Solved: 1.");
});

test("1.e4 is drilled to the end, and can be defended", async (t) => {
  const page = await open(t, "book");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByRole("button", { name: /^e3 opinion .* published win/ }).waitFor();
  await assertAccessible(page, "the book");
  await follow(page, "Refute 1.e4");
  await solve(table.server, page, {});
  assert.equal(await headline(page), "Solved!");
  await page.goBack();
  await follow(page, "Defend 1.e4");
  await sees(page, "Hold out as long as you can");
  assert.equal(await page.getByRole("gridcell").first().getAttribute("data-square"), "a8");
});

test("a puzzle that was missed comes back, with no reload", async (t) => {
  const [puzzle] = (await table.server.api("puzzles")).puzzles;
  const { moves } = await table.server.api("position", { fen: puzzle.fen });
  const page = await open(t, "", {});
  await page.clock.install();
  await follow(page, "Puzzles");
  await type(page, moves.find(({ uci }) => !puzzle.solutions.includes(uci)).uci);
  await sees(page, "That lets the win go");
  await sees(page, "Coming back later: 1.");
  await assertAccessible(page, "a puzzle");

  const fenOf = (url) => new URLSearchParams(url.hash.split("/")[3]).get("fen");
  const skip = async () => {
    const before = fenOf(new URL(page.url()));
    await press(page, "Skip");
    await page.waitForURL((url) => fenOf(url) !== before);
    return fenOf(new URL(page.url()));
  };
  assert.notEqual(await skip(), puzzle.fen);
  assert.notEqual(await skip(), puzzle.fen);
  await page.clock.fastForward("11:00");
  assert.equal(await skip(), puzzle.fen);

  // It also comes to a page that had nothing left to show.
  await skip();
  await page.getByLabel("From").selectOption("own");
  await sees(page, "No puzzle is waiting");
  await page.clock.fastForward("11:00");
  await sees(page, "to play and win");
  assert.equal(fenOf(new URL(page.url())), puzzle.fen);
});

/** The pages of a PDF. */
const pagesOf = (pdf) => pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;

test("a sheet has coordinates, fills one page, and is the same after a reload", async (t) => {
  const page = await open(t, "sheet");
  const drawn = () =>
    page.locator("figure svg").evaluateAll((all) => all.map((svg) => svg.ariaLabel));
  const first = await drawn();
  assert.deepEqual([first.length, await page.locator("ol li").count()], [12, 12]);
  assert.match(await page.locator("figure").first().textContent(), /^87654321abcdefgh1\. /);
  await assertAccessible(page, "a sheet");
  for (const format of ["A4", "Letter"]) {
    const margin = { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" };
    assert.equal(pagesOf(await page.pdf({ format, margin })), 2, format);
  }
  await page.reload();
  await sees(page, "Solutions");
  assert.deepEqual(await drawn(), first);
});

test("a sheet gives every solution, and each puzzle's own rules", async (t) => {
  const { puzzles } = await table.server.api("puzzles");
  const several = puzzles.find(({ solutions }) => solutions.length === 3);
  const passing = { fen: "8/8/8/pP6/8/8/8/8 w - a6 0 2", variant: "suicide", stalemate: "fewer" };
  const own = [several, passing];
  const page = await open(t, "");
  await page.evaluate((deck) => localStorage.setItem("largesse.1.puzzles", JSON.stringify(deck)), {
    own,
    solved: [],
    missed: {},
  });
  await page.goto(`${table.server.url}/#/coach/sheet/source=own`);
  await sees(page, "Solutions");
  const sectionOf = ({ fen }) =>
    page.locator("section", { has: page.getByLabel(fen) }).textContent();
  assert.match(await sectionOf(several), /^Antichess.*If you have no move, you win/);
  assert.match(await sectionOf(passing), /^Suicide.*fewer pieces wins.*En passant on a6/);
  const solution = await page.locator("li", { hasText: several.san }).textContent();
  const { moves } = await table.server.api("position", { fen: several.fen });
  const others = moves.filter(
    ({ uci }) => several.solutions.includes(uci) && uci !== several.line[0],
  );
  assert.equal(others.length, 2);
  for (const { san } of others) assert.ok(solution.split("Also wins")[1].includes(san), solution);
});

test("of several pasted games one is chosen, and Back returns to the list", async (t) => {
  const page = await open(t, "review", PHONE);
  await page
    .getByLabel("A game")
    .fill(`[White "Åse"]\n1. e4 b5 *\n\n1. e5 *\n\n[White "<b>Bo"]\n${LOST_BY_FORCE} 0-1`);
  await press(page, "Review it");
  await sees(page, "3 games. Choose one.");
  await sees(page, /^2\. .*line 4/);
  await assertAccessible(page, "a list of pasted games");
  await page.getByRole("button", { name: "3. <b>Bo – Black" }).click();
  await sees(page, "<b>Bo was lost by force from 1. d3.");
  await page.goBack();
  await page.getByRole("button", { name: "1. Åse – Black" }).click();
  await sees(page, "Åse was lost by force from 1. e4.");
});

test("a pasted odds game is reviewed as chess, and plain chess is offered", async (t) => {
  const moves = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
  const page = await open(t, "review");
  await page
    .getByLabel("A game")
    .fill(`[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"]\n\n${moves}`);
  await press(page, "Review it");
  await sees(page, "taking the start as fair");
  await page.goBack();
  await page.getByLabel("A game").fill(moves);
  await press(page, "Review it");
  await press(page, "Read it as chess");
  await sees(page, "taking the start as fair");
});

test("a FEN may stop after the board or the turn, and be pasted again", async (t) => {
  const page = await open(t, "analysis");
  const paste = async (text) => {
    await press(page, "Paste");
    await page.getByLabel("A game").fill(text);
    await press(page, "Analyse");
    await page.locator("dialog").waitFor({ state: "detached" });
  };
  for (const [text, move] of [
    ["8/8/p7/8/8/8/7P/8", "h3"],
    ["8/8/p7/8/8/8/7P/8", "h4"],
    [" 8/8/p7/8/8/8/7P/8 b\n", "a5"],
  ]) {
    await paste(text);
    await plies(page, 0);
    await page.getByRole("button", { name: new RegExp(`^${move} tables`) }).click();
    await plies(page, 1);
    assert.deepEqual(await listed(page), [move]);
  }
  await press(page, "Set up");
  await page.getByLabel("FEN", { exact: true }).fill("8/8/8/8/p7/8/1P6/8 b");
  await press(page, en["editor.use"]);
  await page.getByRole("button", { name: /^a3 tables/ }).waitFor();
});

test("an odds game at the table is reviewed by its chances", async (t) => {
  const page = await openGame(t, table, { odds: "knight", moves: "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#" });
  await follow(page, "Review");
  await page.getByRole("button", { name: /^3… Nf6 .* to avoid a blunder/ }).click();
  await page.getByLabel("Rating: Black").selectOption("1000");
  await sees(page, /A good move was .* to find: about \d+% of players rated 1000/);
  await page.reload();
  await sees(page, "players rated 1000 play one");
  await page.getByRole("button", { name: /^Better: / }).waitFor();
  await press(page, "Show why");
  await sees(page, "Qxf7#");
  assert.equal(await page.getByText("lost by force").count(), 0);
});

test("a game at the odds that a pair's games have refined starts from the advised score", async (t) => {
  const [white, black] = [
    { name: "Ulf", rating: 1800 },
    { name: "Eva", rating: 1100 },
  ];
  const players = [white, black];
  const first = await table.server.api("odds", { players, color: "white" });
  const terms = { odds: first.odds, white, black, seating: "together" };
  const lose = async ({ id, seats }) =>
    table.server.api(`games/${id}/resignation`, { seat: seats.white });
  await lose(await table.server.api("games", { ...terms, moves: "e4" }));
  await sleep(1000); // Times are kept to the second.
  const { odds, expected } = await table.server.api("odds", { players, color: "white" });
  assert.notEqual(expected, first.expected);
  const game = await table.server.api("games", { ...terms, odds, moves: "e4" });
  await lose(game);
  const page = await open(t, `review/game=${game.id}&ply=0`);
  await sees(page, `White’s chances, estimated: ${Math.round(100 * (1 - expected))}%`);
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

test("the study checker keeps the aim and the solution when something else changes", async (t) => {
  const page = await open(t, "study");
  const assertKept = async (moves) => {
    await plies(page, moves.length);
    assert.deepEqual(await listed(page), moves);
    assert.equal(await page.getByLabel("Aim").inputValue(), "draw");
  };
  /** Waits for the page that a change opens. */
  const changing = async (change) => {
    const old = await page.locator(".page").elementHandle();
    await change();
    await old.waitForElementState("hidden");
  };
  const setUp = (fen) =>
    changing(async () => {
      await press(page, "Set up");
      await page.getByLabel("FEN", { exact: true }).fill(fen);
      await press(page, en["editor.use"]);
    });
  await page.getByLabel("Aim").selectOption("draw");
  for (const [index, move] of ["h3", "a5", "h4"].entries()) {
    await type(page, move);
    await plies(page, index + 1);
  }
  await changing(() => page.getByLabel(en["setup.stalemate"]).selectOption("draw"));
  await changing(() => page.getByLabel(en["setup.game"]).selectOption("giveaway"));
  await assertKept(["h3", "a5", "h4"]);
  assert.equal(await page.getByLabel(en["setup.stalemate"]).inputValue(), "draw");
  await page.getByLabel(en["setup.game"]).selectOption("codrus");
  await page.locator(".status.asking").waitFor();

  await setUp("8/8/1p6/8/8/8/7P/8 w - - 0 1");
  await sees(page, "not legal here from its half-move 2");
  await assertKept(["h3"]);
  await setUp("8/8/p7/8/8/8/7P/8 w - - 0 1");
  await assertKept(["h3", "a5", "h4"]);

  const checked = !ON_SITE && page.waitForRequest("**/api/study");
  await press(page, "Check it");
  if (checked) {
    const { aim, moves } = (await checked).postDataJSON();
    assert.deepEqual([aim, moves], ["draw", "h2h3 a6a5 h3h4"]);
  }
  await changing(() => press(page, "Change it"));
  await page.reload();
  await assertKept(["h3", "a5", "h4"]);
  await press(page, "Clear moves");
  await assertKept([]);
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
  await page.reload();
  await page.getByRole("button", { name: /^Rb7.*proved win/ }).waitFor();
  assert.equal(await page.locator("h1").textContent(), "mine.txt");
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
