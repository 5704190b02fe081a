// A bad connection on loopback, between a browser and the server under test.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** One of the browser's connections. Once stalled it stays open, and silent for good. */
class Line {
  isStream = false;
  isStalled = false;
  /** What the browser has sent since the stall. */
  heldBack = "";

  constructor(browser, relay) {
    const server = connect(relay.server.port, "127.0.0.1");
    this.cut = () => [browser, server].forEach((socket) => socket.destroy());
    browser.on("data", (bytes) => {
      const text = bytes.toString();
      this.isStream ||= text.includes("/events HTTP");
      if (this.isStalled) this.heldBack += text;
      else server.write(bytes);
      relay.onRequest(text, this);
    });
    server.on("data", (bytes) => {
      if (this.isStalled) return;
      browser.write(bytes);
      relay.onReply(bytes.toString(), this);
    });
    browser.on("close", this.cut).on("error", this.cut);
    server.on("close", () => this.isStalled || browser.end()).on("error", () => {});
  }
}

export class Relay {
  /** Each is called with what has just passed, and its line. */
  onRequest = () => {};
  onReply = () => {};
  lines = [];
  #onArrival = () => {};

  static async open(test, server) {
    const relay = new Relay();
    relay.server = server;
    const listener = createServer((browser) => {
      relay.lines.push(new Line(browser, relay));
      relay.#onArrival(relay.lines.at(-1));
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    relay.url = `http://127.0.0.1:${listener.address().port}`;
    test.after(() => {
      relay.cut();
      listener.close();
    });
    return relay;
  }

  #spoil(how) {
    this.lines.forEach(how);
    this.#onArrival = how;
  }

  cut() {
    this.#spoil((line) => line.cut());
  }

  stall() {
    this.#spoil((line) => (line.isStalled = true));
  }

  /** New connections work again. */
  mend() {
    this.#onArrival = this.onRequest = this.onReply = () => {};
  }
}
