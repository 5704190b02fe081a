pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
target_link_libraries(${target} PUBLIC PkgConfig::utf8proc)
