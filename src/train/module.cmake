# Without errno to set, square roots vectorise.
file(GLOB steps "${CMAKE_CURRENT_LIST_DIR}/backprop_*.c")
set_source_files_properties(${steps} PROPERTIES COMPILE_FLAGS -fno-math-errno)
