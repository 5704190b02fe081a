embed_files(${target} lg_guide_files BASE "${PROJECT_SOURCE_DIR}/data" FILES solver.guide)
set_property(SOURCE "${CMAKE_CURRENT_LIST_DIR}/guide_avx512.c" APPEND PROPERTY COMPILE_OPTIONS -mbmi2)
