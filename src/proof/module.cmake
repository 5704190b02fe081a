file(GLOB book_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/book/*.lg[op]")
# The head is a proof's header, which is all that opening the book reads.
embed_files(${target} lg_built_in_book HEAD 132
  BASE "${PROJECT_SOURCE_DIR}/data/book" FILES ${book_files})
