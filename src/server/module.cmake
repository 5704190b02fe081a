pkg_check_modules(server REQUIRED IMPORTED_TARGET libmicrohttpd sqlite3)
target_link_libraries(${target} PUBLIC PkgConfig::server)

set(board node_modules/cm-chessboard)
set(font node_modules/@fontsource-variable/fraunces)
set(csv node_modules/d3-dsv)
if(NOT EXISTS "${PROJECT_SOURCE_DIR}/${board}" OR NOT EXISTS "${PROJECT_SOURCE_DIR}/${font}"
    OR NOT EXISTS "${PROJECT_SOURCE_DIR}/${csv}")
  message(STATUS "Fetching the page's board, font and CSV library with npm ci")
  execute_process(COMMAND npm ci --omit=dev --ignore-scripts --no-audit --no-fund
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE npm_status)
  if(NOT npm_status EQUAL 0)
    message(FATAL_ERROR "The page needs three npm packages. Install npm, run `npm ci` in "
      "${PROJECT_SOURCE_DIR}, and configure again. (${npm_status})")
  endif()
endif()

# Named one by one: the package's other set of pieces may not be used commercially.
set(board_files LICENSE assets/pieces/standard.svg src/Chessboard.js src/lib/Svg.js
  src/lib/Utils.js src/model/ChessboardState.js src/model/Extension.js src/model/Position.js
  src/view/ChessboardView.js src/view/PositionAnimationsQueue.js src/view/VisualMoveInput.js)
list(TRANSFORM board_files PREPEND ${board}/)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/web/*")
list(FILTER page_files INCLUDE REGEX "\\.(html|css|js|svg)$")
list(FILTER page_files EXCLUDE REGEX "/web/host/") # the static site's
embed_files(${target} web_files
  BASE "${PROJECT_SOURCE_DIR}/web" FILES ${page_files}
  BASE "${PROJECT_SOURCE_DIR}" FILES data/evaluations.json ${board_files}
    ${font}/LICENSE ${font}/files/fraunces-latin-soft-normal.woff2
    ${csv}/LICENSE ${csv}/dist/d3-dsv.mjs)
