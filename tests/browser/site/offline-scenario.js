// A game, a review and a puzzle with the site's host gone, in any browser. A browser is
// {goto(url), run(function, ...arguments)}, and the native program tells the player what to play.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Site } from "../site-support.js";
import { Server } from "../support.js";

const PATIENCE_MS = 120000;

/** These run in the page. */
const isCached = async () => Boolean(navigator.serviceWorker.controller);
const shows = (pattern) => new RegExp(pattern).test(document.querySelector("main").innerText);

function click(pattern) {
  const control = [...document.querySelectorAll("main :is(button, a)")].find((each) =>
    new RegExp(pattern).test(each.textContent),
  );
  control?.click();
  return Boolean(control);
}

/** "over", or the moves so far once there are `least` and the board waits for the player. */
function turn(least) {
  const moves = [...document.querySelectorAll(".move")].map((move) => move.textContent);
  const isSolved = document.querySelector(".status strong")?.textContent === "Solved!";
  if (isSolved || document.querySelector(".game .status.over")) return "over";
  return moves.length >= least && document.querySelector("[role=grid] .movable") && { moves };
}

function type(move) {
  const box = document.querySelector(".move-box input");
  box.value = move;
  box.form.requestSubmit();
}

export async function playOffline(test, browser) {
  const [site, oracle] = await Promise.all([new Site().start(), new Server().start()]);
  test.after(() => Promise.all([site.close(), oracle.close()]));

  async function until(check, ...values) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
      const found = await browser.run(check, ...values);
      if (found) return found;
    }
    const text = await browser.run(() => document.body.innerText);
    assert.fail(`never ${check.name}(${values}), in:\n${text}`);
  }

  async function playOut(choose) {
    for (let least = 0; ;) {
      const { moves } = await until(turn, least);
      if (!moves) return;
      await browser.run(type, await choose(moves.join(" ")));
      least = moves.length + 2;
    }
  }

  await browser.goto(`${site.url}/`);
  await until(isCached);
  await browser.goto("about:blank");
  site.close();

  await browser.goto(`${site.url}/`);
  await until(click, "^Start the game$");
  await playOut(async (moves) => (await oracle.api("position", { moves })).moves[0].uci);
  await until(shows, "wins|You win|A draw");

  await until(click, "^Review");
  await until(shows, "Save PGN");
  await until(shows, "Proved: ");

  await browser.goto(`${site.url}/#/coach/puzzles`);
  await until(shows, "to play and win");
  const address = await until(() => /fen=/.test(location.hash) && location.hash);
  const fen = new URLSearchParams(address.split("/")[3]).get("fen");
  await playOut(
    async (moves) => (await oracle.api("verdict", { fen, moves, time_ms: 20000 })).move,
  );
  await until(shows, "Solved!");

  await browser.goto("about:blank");
  await browser.goto(`${site.url}/#/games`);
  await until(shows, "– Computer, level[^]*(wins|Draw)");
}
