set(script "${PROJECT_SOURCE_DIR}/src/wasm/script.js")
add_host(site src/wasm "--js-library=${script}" -sENVIRONMENT=worker -sEXPORT_ES6
  -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS)
set_property(TARGET site APPEND PROPERTY LINK_DEPENDS "${script}")
