pkg_check_modules(table REQUIRED IMPORTED_TARGET sqlite3 libutf8proc)
target_link_libraries(${target} PUBLIC PkgConfig::table)
