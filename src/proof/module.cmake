file(GLOB book_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/book/*.lg[op]")
embed_files(${target} lg_built_in_book BASE "${PROJECT_SOURCE_DIR}/data/book" FILES ${book_files})
