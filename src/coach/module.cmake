embed_files(${target} lg_puzzle_files BASE "${PROJECT_SOURCE_DIR}/data" FILES puzzles.pgn)
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/fair_odds.c" PROPERTIES
  INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/data")
