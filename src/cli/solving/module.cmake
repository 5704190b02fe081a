pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
target_link_libraries(${target} PUBLIC PkgConfig::sqlite)
