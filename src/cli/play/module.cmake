pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
target_link_libraries(${target} PUBLIC PkgConfig::libedit)
