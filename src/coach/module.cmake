embed_files(${target} lg_puzzle_files BASE "${PROJECT_SOURCE_DIR}/data" FILES puzzles.pgn)
