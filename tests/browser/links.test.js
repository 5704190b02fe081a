import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { address } from "../../web/common/place.js";
import { seal, unseal, withHead } from "../../web/links/format.js";
import {
  askedInPlay,
  isUnanswered,
  nextStep,
  playAddress,
  sentGame,
  standingOf,
} from "../../web/links/sent-game.js";
import { listed } from "./coach-support.js";
import { touchButton } from "./game-support.js";
import {
  assertAccessible,
  assertFitsScreen,
  choose,
  DESKTOP,
  LAN,
  openPage,
  PHONE,
  plies,
  press,
  sees,
  Server,
  SERVER_ONLY,
  square,
  tap,
  touch,
  useTable,
} from "./support.js";

const SAMPLES = JSON.parse(readFileSync(new URL("../samples/links-1.json", import.meta.url)));

const table = useTable();
let otherHouse;
before(async () => (otherHouse = await new Server().start()));
after(() => otherHouse.close());

/** Ada is on a phone, and Liv on a computer in another house. */
const houses = (t) =>
  Promise.all([
    openPage(t, table.browser, table.server.url, PHONE),
    openPage(t, table.browser, otherHouse.url, DESKTOP),
  ]);

const go = (page, hash) => page.goto(page.url().split("#")[0] + hash);
const open = (page, token) => go(page, `#/link/${token}`);
const shownLink = (page) => page.getByRole("textbox", { name: "Link" }).inputValue();
const askedBy = (token) => askedInPlay(unseal(token).hash);
const changed = (token, changes) => seal(address("play", { ...askedBy(token), ...changes }));

async function takeToken(page, name = "Send") {
  await press(page, name);
  const [, token] = (await shownLink(page)).split("#/link/");
  await press(page, "Done");
  return token;
}

async function move(page, from, to) {
  await square(page, from).and(page.locator(".movable")).waitFor();
  await tap(page, from, to);
}

async function begin(page, names, ...choices) {
  for (const name of ["By link", ...choices]) await choose(page, name);
  await page.getByLabel("Your name").fill(names[0]);
  await page.getByLabel("Your friend’s name").fill(names[1]);
  await press(page, "Start the game");
  await square(page, "a1").waitFor();
}

async function resultsOf(page, player) {
  await go(page, `#/games/player=${player}`);
  await page.locator(".game-list").waitFor();
  return page.locator(".game-list .badge").allTextContents();
}

test("two houses play a game at odds to its end, and each keeps it", async (t) => {
  const [ada, liv] = await houses(t);
  await begin(ada, ["Ada", "Liv"], "Odds chess");
  await touch(ada, "f2", "f3");
  await sees(ada, "Send your move to Liv");
  await assertFitsScreen(ada);
  await touchButton(ada, "Send");
  await ada.getByRole("img", { name: "QR code" }).waitFor();
  await sees(ada, "open only on this computer");
  await assertAccessible(ada, "a link to send");
  const link = await shownLink(ada);
  await press(ada, "Close");
  await sees(ada, "Send your move to Liv");
  await press(ada, "Send");
  await touchButton(ada, "Copy");
  await sees(ada, "Copied.");
  await press(ada, "Close");
  await sees(ada, "Waiting for Liv");
  await ada.reload();
  await sees(ada, "Waiting for Liv");

  await go(liv, "#/games");
  await liv.getByRole("link", { name: "Open a link" }).click();
  await liv.getByLabel("Paste the link").fill(`Your move: ${link}. Good luck!`);
  await press(liv, "Open");
  await sees(liv, "gives a knight");
  assert.deepEqual(await listed(liv), ["f3"]);
  await liv.goBack();
  await liv.getByLabel("Paste the link").waitFor();
  await liv.goForward();
  await move(liv, "e7", "e5");
  await open(ada, await takeToken(liv));
  await move(ada, "g2", "g4");
  await open(liv, await takeToken(ada));
  await move(liv, "d8", "h4");
  await sees(liv, "You win!");
  await open(ada, await takeToken(liv));
  await sees(ada, "Liv wins");

  await press(ada, "Rematch");
  await sees(ada, "Ada 0 – 1 Liv");
  await press(ada, "Play again");
  await sees(ada, "Invite Liv to begin");
  await open(liv, await takeToken(ada));
  await sees(liv, "Your move");
  for (const page of [ada, liv])
    assert.deepEqual(await resultsOf(page, "Liv"), ["In play", "Liv wins"]);
  await go(liv, "#/ladder");
  await liv.getByRole("row", { name: "Ada" }).waitFor();
});

test("an own, repeated, old or differing link says so, and changes nothing unasked", async (t) => {
  const [ada, liv] = await houses(t);
  await begin(ada, ["Ada", "Per"]);
  await move(ada, "e2", "e3");
  const first = await takeToken(ada);
  await open(ada, first);
  await sees(ada, "This is your own link");
  await press(ada, "To the game");
  await sees(ada, "Waiting for Per");

  await open(liv, first);
  await sees(liv, "Your move");
  await open(liv, first);
  await sees(liv, "You have opened this link before");
  await move(liv, "b7", "b6");
  const answer = await takeToken(liv);
  await open(liv, first);
  await sees(liv, "This is an old link");

  await press(ada, "Take back");
  await sees(ada, "Take back a move that you have sent?");
  await press(ada, "Take back");
  await plies(ada, 0);
  await open(ada, answer);
  await sees(ada, "This link plays for you too");
  await press(ada, "Keep my game");
  await move(ada, "g2", "g3");
  const second = await takeToken(ada);
  await open(liv, second);
  await sees(liv, "Where your game has 1. e3, the link has 1. g3.");
  await assertAccessible(liv, "a link with other moves");
  await press(liv, "Keep my game");
  await plies(liv, 2);
  await open(liv, second);
  await press(liv, "Follow the link");
  await sees(liv, "Your move");
  assert.deepEqual(await listed(liv), ["g3"]);

  for (const result of ["1-0", "1/2-1/2"]) {
    await open(liv, changed(second, { result }));
    await sees(liv, "This link plays for you too");
    await press(liv, "Keep my game");
    await sees(liv, "Your move");
  }

  // Ada resigns while Per's move is on its way.
  await move(liv, "a7", "a6");
  const crossing = await takeToken(liv);
  await press(ada, "Resign");
  await press(ada, "Resign");
  const resignation = await takeToken(ada);
  await open(ada, crossing);
  await sees(ada, "This game has ended");
  await open(liv, resignation);
  await sees(liv, "Ada resigned.");
  for (const page of [ada, liv]) assert.deepEqual(await resultsOf(page, "Per"), ["Per wins"]);
});

test("Take Me's choices go back and forth, and a draw is declined and then agreed", async (t) => {
  const [ada, liv] = await houses(t);
  const { fen } = askedBy(SAMPLES.choice.token);
  await go(ada, address("setup", { variant: "takeme", fen }));
  await ada.getByRole("button", { name: "Edit the position" }).waitFor();
  await begin(ada, ["Ada", "Eva"]);
  await tap(ada, "d8");
  await sees(ada, "Eva has a choice to make.");
  const victim = await takeToken(ada);
  await open(liv, victim);
  await sees(liv, "Which piece takes yours on d8?");
  await tap(liv, "c7");
  await open(ada, await takeToken(liv));
  await press(ada, "white knight");
  await sees(ada, "Send your move");
  await press(ada, "Draw");
  await sees(ada, "The link will offer a draw.");
  assert.ok(await ada.getByRole("button", { name: "Take back" }).isDisabled());
  const offer = await takeToken(ada);
  await open(liv, victim);
  await sees(liv, "This is an old link");
  await open(liv, offer);
  await sees(liv, "Ada offers a draw");
  assert.deepEqual(await listed(liv), ["cxd8=N"]);
  await press(liv, "Decline");
  await sees(liv, "Your move");
  await press(liv, "Draw");
  await sees(liv, "The link will offer a draw.");
  await move(liv, "h8", "h7");
  await open(ada, await takeToken(liv));
  await press(ada, "Accept");
  await open(liv, await takeToken(ada));
  await sees(liv, "The players agreed.");
});

test("two copies stay alike through every kind of choice, and through moves taken back", async () => {
  const { server } = table;
  const seen = new Set();
  let seed = 7;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  async function act(copy, [color, route, fields]) {
    copy.state = await server.api(`games/${copy.state.id}/${route}`, {
      seat: copy.seats[color],
      ...fields,
    });
  }
  async function deliver(state, from, copy, to) {
    copy.opened = playAddress(state, from, { game: state.id });
    const { variant, stalemate, fen, moves } = askedInPlay(copy.opened);
    const sent = sentGame(
      copy.opened,
      await server.api("position", { variant, stalemate, fen, moves }),
    );
    const standing = standingOf(copy.state, sent, to);
    for (let step; (step = nextStep(copy.state, sent));) await act(copy, step);
    for (const key of ["history", "pending", "result"])
      assert.deepEqual(copy.state[key], state[key]);
    return standing;
  }
  for (const start of [
    { variant: "takeme", fen: "1r1r3k/2P1P3/8/8/8/8/2p1p3/1R1R3K b - - 0 1" },
    { variant: "takeme", fen: "7k/8/8/2PpP3/8/8/8/3R4 w - d6 0 1" },
    { odds: "pawn-and-two", giver: "black" },
  ]) {
    const copies = {};
    for (const color of ["white", "black"]) {
      const { seats, ...state } = await server.api("games", start);
      copies[color] = { seats, state };
    }
    const actorOf = ({ state }) => state.pending?.chooser ?? state.turn;
    async function play(copy, color) {
      while (copy.state.result === "*" && actorOf(copy) === color) {
        const { pending, moves } = copy.state;
        await act(copy, [
          color,
          "moves",
          { move: pick(pending?.moves ?? moves.map(({ uci }) => uci)) },
        ]);
        if (copy.state.pending)
          seen.add(actorOf(copy) === copy.state.turn ? "promotion" : "capturer");
      }
    }
    for (let round = 0; round < 6 && copies.white.state.result === "*"; round++) {
      const from = actorOf(copies.white);
      const to = from === "white" ? "black" : "white";
      await play(copies[from], from);
      assert.equal(await deliver(copies[from].state, from, copies[to], to), "news");
      if (!isUnanswered(copies[from].state, from, copies[from].opened)) continue;
      // The sender thinks again.
      await act(copies[from], [from, "offers", { offer: "takeback" }]);
      await act(copies[from], [to, "answers", { accept: true }]);
      await play(copies[from], from);
      seen.add(await deliver(copies[from].state, from, copies[to], to));
    }
  }
  for (const event of ["capturer", "promotion", "differs"])
    assert.ok(seen.has(event), `never ${event}`);
});

test("a browser that has forgotten a game finds it, and two tabs make one copy", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, DESKTOP);
  const token = changed(SAMPLES.play.token, { white: "Kim" });
  const tab = await page.context().newPage();
  await Promise.all([open(page, token), tab.goto(`${table.server.url}/#/link/${token}`)]);
  await Promise.all([page, tab].map((each) => sees(each, "Kim offers a draw")));
  await tab.close();
  await move(page, "a7", "a6");
  const { copy, moves } = askedBy(await takeToken(page));
  await page.evaluate(() => localStorage.clear());
  await open(page, changed(token, { copy, moves: `${moves} b5a6`, offer: "" }));
  await plies(page, 5);
  assert.deepEqual(await resultsOf(page, "Kim"), ["In play"]);
});

test(
  "a host and a guest who play by link share one game at their table",
  SERVER_ONLY,
  async (t) => {
    const server = await new Server(LAN).start();
    t.after(() => server.close());
    const host = await openPage(t, table.browser, server.url, DESKTOP);
    await begin(host, ["Ada", "Liv"]);
    await move(host, "e2", "e3");
    await press(host, "Send");
    await sees(host, "open only on this network");
    const link = await shownLink(host);
    assert.equal(new URL(link).hostname, "127.0.0.2");
    const guest = await openPage(t, table.browser, link, PHONE);
    await move(guest, "b7", "b6");
    await open(host, await takeToken(guest));
    await sees(host, "Your move");
    assert.deepEqual(await resultsOf(host, "Liv"), ["In play"]);
  },
);

test("a position, game, study and puzzle open from their links, and are shared again", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, PHONE);
  const expected = {
    position: ["Analysis · Giveaway", ["e3", "e6", "b4"]],
    game: ['Åse – <b>"Niccolò"\\', ["f3", "e5", "g4", "Qh4#"]],
    pasted: ["Review", ["e3", "b5"]],
    study: ["Study checker", ["h3", "a5"]],
    puzzle: ["White to play and win", []],
  };
  for (const [name, [words, moves]] of Object.entries(expected)) {
    let { token } = SAMPLES[name];
    for (const isAgain of [false, true]) {
      await open(page, token.slice(0, -1));
      await sees(page, "Part of it is missing");
      await open(page, token);
      await page.getByText(words).first().waitFor({ state: "attached" });
      assert.deepEqual(
        (await listed(page)).map((san) => san.replace(/[?!]/g, "")),
        moves,
        name,
      );
      if (!isAgain) token = await takeToken(page, "Share");
    }
  }
});

test("a game from the table is shared whole, through the system's sheet if there is one", async (t) => {
  const [ada, liv] = await houses(t);
  await open(ada, changed(SAMPLES.play.token, { game: "shared", copy: "", result: "0-1" }));
  await sees(ada, "Ada resigned.");
  await ada.evaluate(() => (navigator.share = async ({ url }) => (window.shared = url)));
  await press(ada, "More");
  await press(ada, "Share the game");
  await press(ada, "Share…");
  const link = await ada.evaluate(() => delete navigator.share && window.shared);
  await ada.getByRole("link", { name: "Review" }).click();
  for (const token of [link.split("#/link/")[1], await takeToken(ada, "Share")]) {
    await go(liv, "#/link");
    await liv.getByLabel("Paste the link").waitFor();
    await open(liv, token);
    await sees(liv, "Antichess · Liv wins");
    assert.deepEqual(await listed(liv), ["e3", "b5", "Bxb5"]);
  }

  const moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(130).trim();
  await open(liv, seal(address("coach/replay", { variant: "chess", moves })));
  await sees(liv, "White – Black");
  await press(liv, "Share");
  await sees(liv, "too long for a QR code");
});

test("a link that is altered, newer or impossible gets a clear message", async (t) => {
  const page = await openPage(t, table.browser, table.server.url, PHONE);
  const { token } = SAMPLES.play;
  for (const [text, words] of [
    [`${token.slice(0, -2)}00`, "It has been changed on its way"],
    [withHead("", 2), "a newer Largesse (links of version 2)"],
    [changed(token, { game: "../backup" }), "It has been changed on its way"],
    [changed(token, { moves: "e2e4 e7e4" }), "That move is not possible."],
    [changed(token, { chooser: "white", choices: "a1a8" }), "It has been changed on its way"],
  ]) {
    await open(page, text);
    await sees(page, words);
  }
  await assertAccessible(page, "a refused link");
});
