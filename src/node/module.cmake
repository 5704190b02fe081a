set(here "${CMAKE_CURRENT_LIST_DIR}")
add_host(node src/node -pthread -Wno-pthreads-mem-growth -sENVIRONMENT=node -sNODERAWFS
  -sPTHREAD_POOL_SIZE=Module.spareThreads -sPTHREAD_POOL_SIZE_STRICT=0 -sEXPORT_NAME=createCore
  -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0 "--js-library=${here}/host.js"
  "--pre-js=${here}/workers.js" -sEXPORTED_RUNTIME_METHODS=writeArrayToMemory)
set_property(TARGET node APPEND PROPERTY LINK_DEPENDS "${here}/host.js" "${here}/workers.js")

# The package, in build/npm. Emscripten writes CommonJS, so its folder has a package.json that says so.
set(package "${PROJECT_BINARY_DIR}/../npm")
set(copy "${CMAKE_COMMAND}" -E copy)
configure_file(packaging/npm/package.json package.json @ONLY)
file(CONFIGURE OUTPUT commonjs.json CONTENT [[{"type": "commonjs"}]])
add_custom_target(npm_folder VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${package}"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/packaging/npm" "${package}"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory data "${package}/core/data"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${package}/core/licenses"
  COMMAND ${copy} licenses/jansson.txt licenses/libzstd.txt licenses/xxhash.txt
    "${package}/core/licenses"
  COMMAND ${copy} package.json "${PROJECT_SOURCE_DIR}/LICENSE" "${package}"
  COMMAND ${copy} "${PROJECT_SOURCE_DIR}/docs/npm.md" "${package}/README.md"
  COMMAND ${copy} node.js node.worker.js node.wasm "${package}/core"
  COMMAND ${copy} commonjs.json "${package}/core/package.json")
add_dependencies(npm_folder node)
