set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/odds_model.c" PROPERTIES
  INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/data")
