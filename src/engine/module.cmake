set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/antichess_openings.c" PROPERTIES
  INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/data")
