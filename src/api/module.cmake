pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
target_link_libraries(${target} PUBLIC PkgConfig::qrencode)
