// An Emscripten library, for script.h. web/host/worker/core.js gives the module `call` and `output`.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString */
/* global lengthBytesUTF8, stringToUTF8, _malloc */
mergeInto(LibraryManager.library, {
  /** @type {(service: number, json: number) => number} */
  script_exchange: function (service, json) {
    const value = Module["call"](UTF8ToString(service), JSON.parse(UTF8ToString(json)));
    const answer = JSON.stringify(value === undefined ? null : value);
    const size = lengthBytesUTF8(answer) + 1;
    const room = _malloc(size);
    if (room) stringToUTF8(answer, room, size);
    return room;
  },

  /** @type {(bytes: number, size: number) => void} */
  script_output: function (bytes, size) {
    Module["output"](HEAPU8.subarray(bytes, bytes + size));
  },
});
