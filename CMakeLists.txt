cmake_minimum_required(VERSION 3.20)
project(largesse VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Antichess and odds chess: rules, engine, endgame tables and proofs")

option(LARGESSE_PROGRAM "Build the program as well as the library" ON)
option(LARGESSE_FUZZ "Link the fuzz targets to libFuzzer, which needs Clang" OFF)
option(LARGESSE_TESTS "Build the unit tests" OFF)
option(LARGESSE_WERROR "Treat warnings as errors" OFF)
set(LARGESSE_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_CHECKED "-O1 -g1") # for sanitizers: quick to build, with assertions
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_DEFAULT_SOURCE _DARWIN_C_SOURCE _XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
  -Wformat-security $<$<BOOL:${LARGESSE_WERROR}>:-Werror>)
if(LARGESSE_SANITIZE)
  add_compile_options(-fsanitize=${LARGESSE_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LARGESSE_SANITIZE})
endif()
if(LARGESSE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/Embed.cmake)
include(cmake/Modules.cmake)
if(EMSCRIPTEN)
  include(cmake/Wasm.cmake)
else()
  find_package(PkgConfig REQUIRED)
endif()
find_package(Threads REQUIRED)
pkg_check_modules(storage REQUIRED IMPORTED_TARGET libzstd libxxhash)

# A module includes only those before it.
set(library_modules base rules notation tablebase proof nnue eval people solver engine coach)
set(program_modules json session api server protocol match train cli)
# WebAssembly takes these of the program's modules, and has its hosts in place of `cli`.
set(portable_modules json session api protocol)
set(host_modules wasm node)

add_library(library STATIC)
set_target_properties(library PROPERTIES OUTPUT_NAME largesse)
if(NOT EMSCRIPTEN)
  set_target_properties(library PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_include_directories(library PUBLIC include src "${PROJECT_BINARY_DIR}/generated")
target_compile_definitions(library PRIVATE LG_VERSION="${PROJECT_VERSION}")
target_link_libraries(library PUBLIC Threads::Threads PkgConfig::storage m)
foreach(module IN LISTS library_modules)
  add_module(library src/${module})
endforeach()

if(LARGESSE_PROGRAM)
  pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

  # All of the program but main(), so that tests can link to it.
  add_library(program STATIC)
  target_link_libraries(program PUBLIC library PkgConfig::jansson)
  foreach(module IN LISTS program_modules)
    if(NOT EMSCRIPTEN OR module IN_LIST portable_modules)
      add_module(program src/${module})
    endif()
  endforeach()
endif()

if(EMSCRIPTEN)
  foreach(host IN LISTS host_modules)
    include(src/${host}/module.cmake OPTIONAL)
  endforeach()
  return()
endif()

if(LARGESSE_PROGRAM)
  add_executable(largesse src/main.c)
  target_link_libraries(largesse PRIVATE program)
endif()

include(cmake/Install.cmake)

if(LARGESSE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
