file(GLOB networks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/networks/*.lgnet")
embed_files(${target} lg_network_files BASE "${PROJECT_SOURCE_DIR}/data/networks" FILES ${networks})

# WebAssembly has no quick way with 64-bit lanes, so vectors that the compiler adds cost time.
if(EMSCRIPTEN)
  set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/kernel_portable.c" PROPERTIES
    COMPILE_OPTIONS "-fno-vectorize;-fno-slp-vectorize")
endif()
