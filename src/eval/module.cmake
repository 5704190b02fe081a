file(GLOB networks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/networks/*.lgnet")
embed_files(${target} lg_network_files BASE "${PROJECT_SOURCE_DIR}/data/networks" FILES ${networks})
