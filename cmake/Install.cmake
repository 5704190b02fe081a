# What `make install` and the Debian package hold. Every path in them is relative to the prefix.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(packaging "${PROJECT_SOURCE_DIR}/packaging")
set(staged "${PROJECT_BINARY_DIR}/packaging")

add_library(shared_library SHARED $<TARGET_OBJECTS:library>)
set_target_properties(shared_library PROPERTIES OUTPUT_NAME largesse LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(shared_library PRIVATE Threads::Threads PkgConfig::storage m)
install(TARGETS library shared_library)
install(DIRECTORY include/largesse TYPE INCLUDE)

file(RELATIVE_PATH includedir_from_libdir
  "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${packaging}/largesse.pc.in" "${staged}/largesse.pc" @ONLY)
install(FILES "${staged}/largesse.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

configure_file("${packaging}/largesse-config.cmake.in" "${staged}/largesse-config.cmake" @ONLY)
write_basic_package_version_file("${staged}/largesse-config-version.cmake"
  COMPATIBILITY AnyNewerVersion)
install(FILES "${staged}/largesse-config.cmake" "${staged}/largesse-config-version.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/largesse")

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)

if(NOT LARGESSE_PROGRAM)
  return()
endif()

install(TARGETS largesse)
set(share "${CMAKE_INSTALL_DATADIR}")
install(FILES "${packaging}/completions/largesse.bash" RENAME largesse
  DESTINATION "${share}/bash-completion/completions")
install(FILES "${packaging}/completions/largesse.zsh" RENAME _largesse
  DESTINATION "${share}/zsh/site-functions")
install(FILES "${packaging}/completions/largesse.fish"
  DESTINATION "${share}/fish/vendor_completions.d")

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT "${staged}/largesse.1"
    COMMAND largesse manual > "${staged}/largesse.1" DEPENDS largesse)
  add_custom_target(manual ALL DEPENDS "${staged}/largesse.1")
  install(FILES "${staged}/largesse.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Largesse contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libzstd-dev, libxxhash-dev, parallel")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Plays, analyses and solves antichess, and plays chess at odds: in a browser,\n"
  "in a terminal, over UCI and XBoard, and as a C library.")
string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
include(CPack)
