// An Emscripten library: what host.h leaves to JavaScript. Each runs on the main thread.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString */
mergeInto(LibraryManager.library, {
  host_tell__proxy: "sync",
  host_tell__sig: "viii",
  /** @type {(sender: number, text: number, size: number) => void} */
  host_tell: function (sender, text, size) {
    Module["hear"](sender, HEAPU8.slice(text, text + size));
  },

  host_finish__proxy: "sync",
  host_finish__sig: "vii",
  /** @type {(sender: number, failure: number) => void} */
  host_finish: function (sender, failure) {
    Module["finish"](sender, failure ? UTF8ToString(failure) : null);
  },

  host_warn__proxy: "sync",
  host_warn__sig: "vii",
  /** @type {(context: number, message: number) => void} */
  host_warn: function (context, message) {
    Module["warn"](UTF8ToString(message));
  },
});
