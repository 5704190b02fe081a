// A worker of any role. Its messages are dealt with one at a time, in order.

import { Core } from "./core.js";
import { keepGames } from "./games.js";
import { think } from "./thinking.js";

/** @type {(start: {module: WebAssembly.Module, site: string}) => void} */
let start;
/** @type {Handlers} */
let handlers;

/** @param {unknown} error */
function fail(error) {
  postMessage({ type: "failed", cause: String(error) });
  return new Promise(() => {});
}

/** @type {Promise<unknown>} */
let queue = new Promise((resolve) => (start = resolve))
  .then(async ({ module, site }) => {
    const core = await Core.load(module, site);
    Object.assign(self, { memorySize: () => core.runtime.HEAPU8.length }); // for measuring
    handlers = await (self.name === "games" ? keepGames(core, enqueue) : think(core));
  })
  .catch(fail);

/** @param {{type: string}} message */
function enqueue(message) {
  queue = queue.then(() => handlers[message.type](message)).catch(fail);
}

onmessage = ({ data }) => (data.type === "start" ? start(data) : enqueue(data));
