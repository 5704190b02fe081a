// A teacher at the host's address, pupils' phones at the guests', and one pupil with no phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { touchButton } from "./game-support.js";
import {
  assertAccessible,
  assertFitsScreen,
  boxOf,
  choose,
  LAN,
  openPage,
  PHONE,
  plies,
  press,
  sees,
  square,
  touch,
  useTable,
} from "./support.js";

const table = useTable(LAN);
const ON_TIME = ["Ada", "Bo", "Cleo", "Dag", "<b>Åse</b>"];
const [WOODEN, LATECOMER] = ["Wendel", "Liv"];
const RATINGS = [1500, 600, 1100, 900, 400, 1300, 800];

/** Scans the code and picks a name. Gives the phone, with the number that it shows. */
async function join(t, address, name, device = { ...PHONE }) {
  const page = await openPage(t, table.browser, address, device);
  await touchButton(page, name);
  page.code = await page.locator(".code").textContent();
  return page;
}

async function seated(page, game) {
  await page.waitForURL(`**/game/${game}`);
  await page.locator(`.stage[data-version]`).waitFor();
  await page.getByRole("button", { name: "Resign" }).waitFor();
}

const cardOf = (teacher, { board }) => teacher.getByRole("button", { name: `Board ${board}:` });

async function enter(teacher, pairing, label) {
  await cardOf(teacher, pairing).click();
  await press(teacher, label);
  await teacher.getByRole("dialog").waitFor({ state: "detached" });
}

test("six pupils on phones and one at a wooden board play three rounds", async (t) => {
  const { server, browser } = table;
  const teacher = await openPage(t, browser, `${server.url}/#/ladder`);
  await teacher.getByRole("link", { name: "Run a club night" }).click();
  await press(teacher, "Add players");
  const sheet = [...ON_TIME, WOODEN, LATECOMER].map((name, row) => `${name}\t5B\t${RATINGS[row]}`);
  await teacher.getByLabel("Type or paste").fill(["Name\tClass\tRating", ...sheet].join("\n"));
  await press(teacher, "Add");
  await teacher.getByRole("link", { name: "New tournament" }).click();
  await choose(teacher, "10+5");
  await teacher.getByLabel(LATECOMER).uncheck();
  await press(teacher, "Open the tournament");
  const address = await teacher.locator(".join-code p").textContent();
  assert.match(address, /^http:\/\/127\.0\.0\.2:/);
  const path = `tournaments/${teacher.url().split("id=")[1]}`;

  const phones = {};
  for (const name of ON_TIME) phones[name] = await join(t, address, name);
  await press(teacher, "Let 5 in");
  await sees(phones.Dag, "Your game is coming.");

  /** Gives the round's games, once every phone has been taken to its own. */
  async function pair(round) {
    await press(teacher, `Pair round ${round}`);
    await sees(teacher, `Swiss · Odds chess · Round ${round}`);
    const pairings = (await server.api(path)).pairings.filter((each) => each.round === round);
    for (const { white, black, game, wooden, board } of pairings) {
      assert.equal(wooden, Boolean(game) && [white, black].includes(WOODEN));
      for (const page of [phones[white], phones[black]].filter(Boolean)) {
        if (!game) await sees(page, "You sit this round out, and get a point.");
        else await (wooden ? sees(page, `Go to board ${board}.`) : seated(page, game));
      }
    }
    return pairings.filter(({ game }) => game);
  }
  async function open({ white, black }) {
    await touch(phones[white], "b2", "b3");
    await plies(phones[black], 1);
    await touch(phones[black], "b7", "b6");
    await plies(phones[white], 2);
  }
  /** White wins every game. */
  async function finish(games) {
    for (const pairing of games) {
      const { white, black, wooden } = pairing;
      if (wooden) {
        await enter(teacher, pairing, `${white} wins`);
      } else {
        await touchButton(phones[black], "Resign");
        await touchButton(phones[black], "Resign", phones[black].getByRole("dialog"));
        await sees(phones[white], "You win!");
      }
      await cardOf(teacher, pairing).getByText("1–0").waitFor();
    }
  }

  const first = await pair(1);
  assert.deepEqual(first.map(({ wooden }) => wooden).sort(), [false, false, true]);
  assert.ok(first.every(({ odds }) => odds));
  const watched = first.find(({ wooden }) => !wooden);
  await open(watched);
  await cardOf(teacher, watched).and(teacher.locator("[data-plies='2']")).waitFor();
  await assertFitsScreen(phones[watched.white]);
  await assertAccessible(teacher, "the teacher's screen");
  await finish(first);

  phones[LATECOMER] = await join(t, address, LATECOMER, PHONE);
  await press(teacher, `Let in ${phones[LATECOMER].code}`);
  await sees(phones[LATECOMER], "Your game is coming.");
  const second = await pair(2);
  assert.ok(second.some(({ white, black }) => [white, black].includes(LATECOMER)));

  const mistaken = first.find(({ wooden }) => wooden);
  await teacher.getByText("Earlier games").click();
  await press(teacher, `Correct: ${mistaken.white} – ${mistaken.black}`);
  await press(teacher, "A draw");
  await teacher.locator("details").getByText("½–½").waitFor();

  const cut = second.find(({ wooden }) => !wooden);
  await open(cut);
  await server.kill();
  await sees(teacher, "No contact with the table");
  await server.start();
  await phones[cut.black].reload();
  await phones[cut.white].getByText("No contact").waitFor({ state: "detached" });
  await sees(phones[cut.white], "Your move");
  await touch(phones[cut.white], "g2", "g3");
  await cardOf(teacher, cut).and(teacher.locator("[data-plies='3']")).waitFor();
  await plies(phones[cut.black], 3);
  await finish(second);

  const third = await pair(3);
  const lost = third.find(({ wooden }) => !wooden);
  const [old, spare] = [phones[lost.white], await join(t, address, lost.white)];
  await sees(teacher, "This one would take over the seat");
  assert.equal(await square(spare, "a1").count(), 0);
  await press(teacher, `Let in ${spare.code}`);
  await seated((phones[lost.white] = spare), lost.game);
  await sees(old, "This phone has no place in the club now.");
  await open(lost);
  await finish(third);

  const games = [...first, ...second, ...third];
  assert.equal(new Set(games.map(({ white, black }) => [white, black].sort().join())).size, 9);
  const points = (name) => {
    const own = games.filter(({ white, black }) => white === name || black === name);
    const byes = (name === LATECOMER ? 2 : 3) - own.length;
    return own.reduce(
      (sum, game) => sum + (game === mistaken ? 0.5 : Number(game.white === name)),
      byes,
    );
  };
  await teacher.getByRole("button", { name: "Pair round 4" }).waitFor();
  await teacher.getByRole("link", { name: "Projector" }).click();
  await teacher.locator(".ranking li").first().waitFor();
  const shown = await teacher
    .locator(".ranking li")
    .evaluateAll((rows) =>
      rows.map(({ children: [, name, score] }) => [
        name.textContent,
        Number(score.textContent.replace("½", ".5")),
      ]),
    );
  assert.deepEqual(
    Object.fromEntries(shown),
    Object.fromEntries([...ON_TIME, WOODEN, LATECOMER].map((name) => [name, points(name)])),
  );
  assert.ok(shown.every(([, score], row) => row === 0 || score <= shown[row - 1][1]));
  await assertFitsScreen(teacher);
});

test("a display takes its giver to each board that waits", async (t) => {
  const { server, browser } = table;
  const pupils = ["Eli", "Fay"];
  const tickets = [];
  for (const name of pupils) {
    const { ticket, code } = await server.api("phones", { name });
    await server.api("phones/answers", { code, accept: true });
    tickets.push(ticket);
  }
  await server.api("players", {
    players: [
      { name: "Teacher", rating: 1800 },
      { name: "Eli", rating: 1500 },
    ],
  });
  const { id } = await server.api("tournaments", {
    name: "Display",
    system: "simul",
    players: ["Teacher", ...pupils],
  });
  const teacher = await openPage(t, browser, `${server.url}/#/club/tournament/id=${id}`);
  await teacher.setViewportSize(PHONE.viewport);
  await press(teacher, "Pair round 1");
  await cardOf(teacher, { board: 2 }).click();
  await press(teacher, "Change the odds");
  await choose(teacher, /^Queen$/);
  await press(teacher, "Save");
  await teacher.getByRole("button", { name: "Teacher gives the queen." }).waitFor();
  await teacher.getByRole("link", { name: "Play the boards" }).click();
  for (const board of [1, 2]) {
    await sees(teacher, `Board ${board}. Waiting: ${3 - board}`);
    await assertFitsScreen(teacher);
    await square(teacher, "b2").click();
    await square(teacher, "b3").click();
  }
  await sees(teacher, "Board 2. Waiting: 0");
  const { pairing } = await server.api("phones/place", { ticket: tickets[0] });
  assert.equal(pairing.odds, "rook");
  await server.api(`games/${pairing.game}/moves`, { seat: pairing.seat, move: "b6" });
  await sees(teacher, "Board 1. Waiting: 1");
  await plies(teacher, 2);
});

test("an open evening pairs by itself, and an undone game sends its pupils back", async (t) => {
  const { server, browser } = table;
  const { code } = await server.api("phones", { name: "Gus" });
  await server.api("phones/answers", { code, accept: true });
  await server.api("players", { players: ["Hal"] });
  const { id } = await server.api("tournaments", {
    name: "Open",
    system: "open",
    variant: "antichess",
    automatic: true,
    players: ["Gus"],
  });
  const teacher = await openPage(t, browser, `${server.url}/#/club/projector/id=${id}`);
  const pupil = await join(t, await teacher.locator(".join-code p").textContent(), "Hal", PHONE);
  await sees(teacher, "Waiting to be let in");
  const [qr, panel] = await Promise.all(
    [".qr", ".knocking"].map((name) => boxOf(teacher.locator(name))),
  );
  assert.ok(qr.x + qr.width <= panel.x, "those who wait hide the code");
  await press(teacher, `Let in ${pupil.code}`);
  await sees(pupil, "Your game is coming.");
  await pupil.getByRole("link", { name: "Games", exact: true }).click();
  const [first] = (await server.api(`tournaments/${id}/rounds`, {})).pairings;
  await seated(pupil, first.game);
  await fetch(`${server.url}/api/games/${first.game}`, {
    method: "PATCH",
    body: JSON.stringify({ odds: "lone-king" }),
  });
  await pupil.locator("h1", { hasText: "Lone king" }).waitFor({ state: "attached" });

  await teacher.clock.install();
  await teacher.reload();
  const { seats } = await server.api(`games/${first.game}/seats`, { recover: true });
  await server.api(`games/${first.game}/resignation`, { seat: seats.white });
  await sees(teacher, "Waiting for a game");
  await teacher.clock.runFor(14000);
  await pupil.waitForURL((url) => !url.hash.includes(first.game));
  await seated(pupil, (await server.api(`tournaments/${id}`)).pairings[1].game);

  await fetch(`${server.url}/api/tournaments/${id}/rounds`, { method: "DELETE" });
  await sees(pupil, first.white === "Hal" ? "Gus won that one." : "You beat Gus.");
});
