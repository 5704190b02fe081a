file(GLOB book_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/book/*.lg[op]")
# The head is a proof's header, which is all that opening the book reads.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/binary.c" header_size REGEX "^ +HEADER_SIZE = [0-9]+,")
string(REGEX MATCH "[0-9]+" header_size ${header_size})
embed_files(${target} lg_built_in_book HEAD ${header_size}
  BASE "${PROJECT_SOURCE_DIR}/data/book" FILES ${book_files})
