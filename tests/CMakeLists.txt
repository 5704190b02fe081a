# Each unit/test_NAME.c is a target and a test of that name; `unit_tests` builds them all.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC library PkgConfig::cmocka)

# A test that includes no module of the program needs only the library, so it can be cross-built.
list(JOIN program_modules "|" program_module_pattern)

add_custom_target(unit_tests)
file(GLOB test_sources CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE test_support)
  file(STRINGS "${source}" program_includes REGEX "^#include \"(${program_module_pattern})/")
  if(program_includes)
    target_link_libraries(${name} PRIVATE program)
  endif()
  add_dependencies(unit_tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()
