// The pages around the game, in each language, and with axe-core in both themes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsScreen,
  choose,
  DESKTOP,
  openGame,
  openPage,
  PHONE,
  plies,
  press,
  sees,
  Server,
  square,
  tap,
  SERVER_ONLY,
  useTable,
} from "./support.js";

const table = useTable();

async function finishedGame(white, black, odds) {
  const { id, seats } = await table.server.api("games", {
    odds,
    white: { name: white },
    black: { name: black },
  });
  await table.server.api(`games/${id}/resignation`, { seat: seats.black });
}

for (const [colorScheme, device] of [
  ["light", PHONE],
  ["dark", DESKTOP],
]) {
  test(`axe-core finds nothing in the ${colorScheme} theme`, async (t) => {
    await finishedGame("Ada", "Bo", "knight");
    const terms = { moves: "e3 b5", white: { time: 600 }, black: { time: 600 } };
    const page = await openGame(t, table, terms, { ...device, colorScheme });
    await assertAccessible(page, "a game");
    await assertFitsScreen(page);
    await press(page, "Settings");
    await assertAccessible(page, "the settings");
    await press(page, "Close");
    for (const [link, heading] of [
      ["Games", "Games"],
      ["Ladder", "The club ladder"],
      ["Play", "Set the table"],
    ]) {
      await page.getByRole("link", { name: link, exact: true }).click();
      await page.getByRole("heading", { name: heading }).waitFor();
      if (link === "Play") for (const name of ["Odds chess", "One each"]) await choose(page, name);
      await assertAccessible(page, heading);
    }
    await choose(page, "Your own");
    await press(page, "Edit the position");
    await sees(page, "This position can be played.");
    await assertAccessible(page, "the editor");
  });
}

test("the editor explains an impossible position, and plays a possible one", async (t) => {
  const page = await openPage(t, table.browser, table.server.url);
  for (const name of ["Odds chess", "Your own"]) await choose(page, name);
  await press(page, "Edit the position");
  await press(page, "Clear");
  await choose(page, "white king");
  await tap(page, "e1");
  await sees(page, "Each side needs a king.");
  await choose(page, "black king");
  await tap(page, "e8");
  await sees(page, "The game is already over");
  await choose(page, "white rook");
  await tap(page, "e4");
  await sees(page, "The side that is not to move is in check.");
  assert.ok(await page.getByRole("button", { name: "Use it" }).isDisabled());
  await tap(page, "e4", "a1");
  await press(page, "Use it");
  await press(page, "Start the game");
  await sees(page, "Your move");
  assert.equal((await table.server.stateOf(page)).start, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
});

test("a shuffled start is the one that was shown", async (t) => {
  const page = await openPage(t, table.browser, table.server.url);
  await choose(page, "Shuffled");
  const shuffle = Number((await page.getByText("Start number").textContent()).match(/\d+/));
  await page.getByLabel("Stalemate", { exact: false }).last().selectOption("joint");
  await press(page, "Start the game");
  await sees(page, "Your move");
  const { start, stalemate } = await table.server.stateOf(page);
  assert.deepEqual(
    [start, stalemate],
    [(await table.server.api("position", { shuffle })).fen, "joint"],
  );
});

test("games are imported, filtered, replayed and deleted", async (t) => {
  const page = await openPage(t, table.browser, `${table.server.url}/#/games`);
  await press(page, "Import games");
  await page
    .getByLabel("paste")
    .fill('[White "<img src=x>"]\n\n1. e4 e5 1-0\n\n[White "Bad"]\n\n1. e5 *');
  await press(page, "Import");
  await sees(page, "1 game was added.");
  await sees(page, "line 7");
  await press(page, "Done");
  await page.getByLabel("Player").fill("img");
  await page.waitForFunction(() => document.querySelectorAll(".game-list li").length === 1);
  await page.getByRole("link", { name: "<img src=x> – Black" }).click();
  await plies(page, 2);
  await press(page, "To the start");
  assert.equal(await square(page, "e2").getAttribute("aria-label"), "e2, white pawn");
  await page.goBack();
  await press(page, "Delete: <img src=x> – Black");
  await press(page, "Delete");
  await page.getByText("<img src=x> – Black", { exact: true }).waitFor({ state: "detached" });
  assert.deepEqual((await table.server.api("games?player=img")).games, []);
});

test("the filters outlive Back and a reload", async (t) => {
  await finishedGame("Øyvind", "Gro", "pawn");
  await finishedGame("Hal", "Gro", "pawn");
  const page = await openPage(t, table.browser, `${table.server.url}/#/games`);
  const isFiltered = () =>
    page.waitForFunction(() => document.querySelectorAll(".game-list li").length === 1);
  await page.getByLabel("Show").selectOption("finished");
  await page.getByLabel("Player").fill("øyvind ");
  await isFiltered();
  await page.getByRole("link", { name: "Øyvind – Gro" }).click();
  await square(page, "a1").waitFor();
  for (const step of ["goBack", "reload"]) {
    await page[step]();
    await isFiltered();
    assert.equal(await page.getByLabel("Player").inputValue(), "øyvind ");
    assert.equal(await page.getByLabel("Show").inputValue(), "finished");
  }
});

for (const [role, name, player, options] of [
  ["button", "Export", "Ivo", {}],
  ["link", "Back up", "Jon", SERVER_ONLY],
]) {
  test(`the file from ${name} brings a deleted game back`, options, async (t) => {
    await finishedGame(player, "Kai", "rook");
    const page = await openPage(t, table.browser, `${table.server.url}/#/games`);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole(role, { name }).click(),
    ]);
    await press(page, `Delete: ${player} – Kai`);
    await press(page, "Delete");
    await page.getByText(`${player} – Kai`, { exact: true }).waitFor({ state: "detached" });
    await press(page, "Import games");
    await page.getByLabel("A PGN file").setInputFiles(await download.path());
    await press(page, "Import");
    await sees(page, "1 game was added.");
    await press(page, "Done");
    await sees(page, `${player} – Kai`);
    assert.deepEqual((await table.server.api(`pair?a=${player}&b=Kai`)).wins, [1, 0]);
  });
}

test("an export carries the progress with puzzles and lessons", async (t) => {
  await finishedGame("Pia", "Kai", "rook");
  const [solved, missed, own] = (await table.server.api("puzzles")).puzzles;
  const keyOf = ({ variant, fen }) => `${variant} ${fen.split(" ", 2).join(" ")}`;
  const card = { puzzle: missed, due: 1, streak: 1 };
  const deck = { own: [own], solved: [keyOf(solved)], missed: { [keyOf(missed)]: card } };
  const page = await openPage(t, table.browser, `${table.server.url}/#/games`);
  const kept = () => page.evaluate(() => JSON.parse(localStorage.getItem("largesse.1.puzzles")));
  await page.evaluate((it) => localStorage.setItem("largesse.1.puzzles", JSON.stringify(it)), deck);
  const lessons = '{"done":["rook.1"]}';
  await page.evaluate((it) => localStorage.setItem("largesse.1.lessons", it), lessons);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  const exported = readFileSync(await download.path(), "utf8");
  await page.evaluate(() =>
    ["puzzles", "lessons"].forEach((key) => localStorage.removeItem(`largesse.1.${key}`)),
  );
  await press(page, "Import games");
  for (const [text, words, after] of [
    [exported.replace('"own":[{"', '"own":[7,{"'), "could not be read.", null],
    [exported, "and lessons was added.", deck],
  ]) {
    await page.getByLabel("paste").fill(text);
    await press(page, "Import");
    await sees(page, words);
    assert.deepEqual(await kept(), after);
  }
  assert.equal(await page.evaluate(() => localStorage.getItem("largesse.1.lessons")), lessons);
  assert.equal(await page.getByText("Could not be read: ").count(), 0);
  await press(page, "Done");
});

test("a damaged game is shown, and the export says that it is left out", SERVER_ONLY, async (t) => {
  const server = await new Server().start();
  t.after(() => server.close());
  await server.api("games", { white: { name: "Liv" } });
  const { id } = await server.api("games", { white: { name: "Mo" } });
  const damage = `UPDATE games SET progress = '{' WHERE id = '${id}'`;
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", script, join(server.folder, "games.sqlite"), damage]);
  const page = await openPage(t, table.browser, `${server.url}/#/games`, { ...PHONE });
  await sees(page, `The game ${id} is damaged.`);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  await sees(page, `Left out: the game ${id}`);
  assert.match(readFileSync(await download.path(), "utf8"), /White "Liv"/);
});

test("names in the ladder break only between words", async (t) => {
  const names = ["Bjørnstjerne Bjørnson", "Nepomniachtchi", "Alexandra Kosteniuk"];
  await finishedGame(names[0], names[1], "queen-and-knight");
  await finishedGame(names[2], "W".repeat(40), "rook-and-knight");
  const page = await openPage(t, table.browser, `${table.server.url}/#/ladder`, { ...PHONE });
  for (const width of [320, 360, 660, 1280]) {
    await page.setViewportSize({ width, height: 700 });
    const broken = await page.locator(".ladder bdi").evaluateAll((elements) =>
      elements.flatMap(({ firstChild: text }) =>
        [...text.data.matchAll(/\S+/g)]
          .filter(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            return range.getClientRects().length > 1;
          })
          .map(([word]) => word),
      ),
    );
    assert.deepEqual(broken, ["W".repeat(40)], `at ${width} pixels`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("the set-up page knows a pair's score, and takes its suggestion", async (t) => {
  await finishedGame("Cy", "Di", "queen");
  const page = await openPage(t, table.browser, table.server.url);
  for (const name of ["Odds chess", "Side by side"]) await choose(page, name);
  await page.getByLabel("Your name").fill("Di");
  await page.getByLabel("Your friend’s name").fill("Cy");
  await sees(page, "Di 0 – 1 Cy");
  await press(page, "Use these odds");
  await press(page, "Start the game");
  await sees(page, "Di to move");
  const { odds, giver } = await table.server.stateOf(page);
  assert.deepEqual([odds, giver], ["queen-and-knight", "black"]);
});

test("a rating gives fair odds against the computer, which is told of it", async (t) => {
  const page = await openPage(t, table.browser, table.server.url);
  for (const name of ["Odds chess", /^8$/]) await choose(page, name);
  await page.getByLabel("Your rating").fill("900");
  await sees(page, "The computer gives");
  await press(page, "Use these odds");
  await press(page, "Start the game");
  await sees(page, "Your move");
  const players = [{ rating: 900 }, { kind: "computer", level: 8 }];
  const fair = await table.server.api("odds", { players, color: "white" });
  const { odds, giver, white } = await table.server.stateOf(page);
  assert.deepEqual([odds, giver, white.rating], [fair.odds, "black", 900]);
});

for (const [locale, box, move, heading] of [
  ["nb-NO", "Skriv et trekk", "Sf3", "Antisjakk"],
  ["it-IT", "Scrivi una mossa", "Cf3", "Vinciperdi"],
]) {
  test(`the table speaks ${locale}, piece letters included`, async (t) => {
    const page = await openGame(t, table, {}, { ...PHONE, locale });
    await page.getByRole("textbox", { name: box }).fill(move);
    await page.keyboard.press("Enter");
    await plies(page, 1);
    assert.equal(await page.locator(".move").textContent(), move);
    assert.equal(await page.title(), `${heading} · Largesse`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await assertFitsScreen(page);
  });
}
