# Without errno to set, square roots vectorise.
file(GLOB steps "${CMAKE_CURRENT_LIST_DIR}/descent_*.c")
set_source_files_properties(${steps} PROPERTIES COMPILE_FLAGS -fno-math-errno)
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/guide/learner.c" PROPERTIES
  COMPILE_FLAGS "-fno-math-errno -fno-trapping-math")
