// An Emscripten library. The host gives its module `loadData(name)`, which returns that file of the
// build's data/ as a Uint8Array, or null; after a null it is asked again at the next need.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString, _lg_host_room */
mergeInto(LibraryManager.library, {
  lg_host_load__proxy: "sync",
  lg_host_load__sig: "iiii",
  /** @type {(name: number, size: number, roomPointer: number) => number} */
  lg_host_load: function (name, size, roomPointer) {
    const bytes = Module["loadData"](UTF8ToString(name));
    if (!bytes || bytes.length !== size) return 0;
    const room = _lg_host_room(size, roomPointer);
    if (room) HEAPU8.set(bytes, room);
    return 1;
  },
});
