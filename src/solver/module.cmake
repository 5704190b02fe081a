embed_files(${target} lg_guide_files BASE "${PROJECT_SOURCE_DIR}/data" FILES solver.guide solver.policy)
