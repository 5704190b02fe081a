// The site offline in Firefox and WebKit: `make test-site-browsers`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { playOffline } from "./offline-scenario.js";

/** Runs a program, and all that it starts, in a home of its own until the test ends. */
function launch(t, commandIn) {
  const home = mkdtempSync(join(tmpdir(), "largesse-"));
  const [program, ...words] = commandIn(home);
  const env = { PATH: process.env.PATH, HOME: home, LANG: "en_GB.UTF-8" };
  const child = spawn(program, words, { env, stdio: "ignore", detached: true });
  t.after(async () => {
    process.kill(-child.pid);
    await once(child, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return home;
}

async function whenReady(attempt) {
  for (let tries = 600; ; await sleep(200)) {
    try {
      return await attempt();
    } catch (error) {
      if (--tries === 0) throw error;
    }
  }
}

const scriptOf = (code, args) => ({ script: `return (${code})(...arguments)`, args });

/** Firefox's own WebDriver, for which Debian has no geckodriver. A message is "LENGTH:JSON". */
async function* marionetteMessages(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    const start = bytes.indexOf(":") + 1;
    const end = start + Number(bytes.subarray(0, start - 1));
    if (!start || bytes.length < end) continue;
    yield JSON.parse(bytes.subarray(start, end));
    bytes = bytes.subarray(end);
  }
}

test("a game, a review and a puzzle offline in Firefox", async (t) => {
  const home = launch(t, (profile) => {
    // With no names to look up, the browser itself stays on loopback too.
    const settings = 'user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);';
    writeFileSync(join(profile, "user.js"), settings);
    return ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile];
  });
  const socket = await whenReady(async () => {
    const port = Number(readFileSync(join(home, "MarionetteActivePort"), "utf8"));
    const opened = connect(port, "127.0.0.1");
    return once(opened, "connect").then(() => opened);
  });
  const messages = marionetteMessages(socket);
  async function send(command, parameters) {
    const text = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    assert.equal(error, null);
    return result?.value;
  }
  await messages.next();
  await send("NewSession", {});
  await playOffline(t, {
    goto: (url) => send("Navigate", { url }),
    run: (code, ...args) => send("ExecuteScript", scriptOf(code, args)),
  });
});

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

test("a game, a review and a puzzle offline in WebKit", async (t) => {
  const port = await freePort();
  launch(t, () => ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`]);
  async function send(path, body) {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, options);
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  }
  await whenReady(() => send("status"));
  const { sessionId } = await send("session", { capabilities: {} });
  await playOffline(t, {
    goto: (url) => send(`session/${sessionId}/url`, { url }),
    run: (code, ...args) => send(`session/${sessionId}/execute/sync`, scriptOf(code, args)),
  });
});
