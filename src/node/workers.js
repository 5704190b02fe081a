// Goes before Emscripten's own code, whose threads are these. An idle one must not keep the process
// alive, and none can take the flags of a script, such as --input-type.
// eslint-disable-next-line no-unused-vars
class Worker extends require("node:worker_threads").Worker {
  /** @param {string} file */
  constructor(file) {
    super(file, { execArgv: [] });
  }

  /** Listening is what would keep it. @type {(event: string, listener: () => void) => this} */
  on(event, listener) {
    super.on(event, listener).unref();
    return this;
  }
}
