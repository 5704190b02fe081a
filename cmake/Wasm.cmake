# The build under Emscripten. All is compiled once, fit for threads; a module has them or not as it
# is linked.
add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext -pthread)
set(CMAKE_HAVE_LIBC_PTHREAD ON)

# emcc takes longer to start than most files take to compile, so its Clang is called directly.
if(NOT LARGESSE_WASM_CLANG)
  set(quietly OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${CMAKE_C_COMPILER}" --cflags OUTPUT_VARIABLE flags ${quietly})
  execute_process(COMMAND "${CMAKE_C_COMPILER}" -v -E -x c /dev/null OUTPUT_QUIET
    ERROR_VARIABLE trace ${quietly})
  string(REGEX MATCH "\"[^\"\n]+\" -cc1" clang "${trace}")
  string(REPLACE " -cc1" "" clang "${clang}")
  set(LARGESSE_WASM_CLANG "${clang} ${flags}" CACHE INTERNAL "")
endif()
string(REPLACE "<CMAKE_C_COMPILER>" "${LARGESSE_WASM_CLANG}" CMAKE_C_COMPILE_OBJECT
  "${CMAKE_C_COMPILE_OBJECT}")

# Debian's Emscripten links with Debian's acorn, which a Node.js from elsewhere would not find.
set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK "${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs")

# from_source(NAME HEADERS folder FILES pattern... [DEFINE macro...])
#
# A library that scripts/setup has unpacked, under its name in pkg-config.
set(source_root "${PROJECT_SOURCE_DIR}/build/sources")
function(from_source name)
  cmake_parse_arguments(PARSE_ARGV 1 the "" HEADERS "FILES;DEFINE")
  list(TRANSFORM the_FILES PREPEND "${source_root}/")
  file(GLOB files ${the_FILES})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(${name} SYSTEM PUBLIC "${source_root}/${the_HEADERS}")
  target_compile_definitions(${name} PRIVATE ${the_DEFINE})
  target_compile_options(${name} PRIVATE -w -Os)
endfunction()

from_source(libzstd HEADERS libzstd/lib
  FILES libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c
  DEFINE ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS XXH_NAMESPACE=ZSTD_ HUF_FORCE_DECOMPRESS_X1
    ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
from_source(libxxhash HEADERS xxhash FILES xxhash/xxhash.c)
from_source(libutf8proc HEADERS utf8proc FILES utf8proc/utf8proc.c)
from_source(libqrencode HEADERS qrencode
  FILES qrencode/[bms]*.c qrencode/qrencode.c qrencode/qrinput.c qrencode/qrspec.c qrencode/rsecc.c
  DEFINE STATIC_IN_RELEASE=static HAVE_STRDUP MAJOR_VERSION=4 MINOR_VERSION=1 MICRO_VERSION=1
    VERSION="4.1.1")
from_source(jansson HEADERS jansson/src FILES jansson/src/*.c
  DEFINE HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS)
set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 1)
set(json_have_sync_builtins 1)
configure_file("${source_root}/jansson/src/jansson_config.h.in" jansson/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT "#define INITIAL_HASHTABLE_ORDER 3")
target_include_directories(jansson SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/jansson")

# Their terms ask that these go with every copy.
foreach(notice jansson/LICENSE libzstd/LICENSE xxhash/LICENSE utf8proc/LICENSE.md qrencode/COPYING)
  get_filename_component(name ${notice} DIRECTORY)
  configure_file("${source_root}/${notice}" licenses/${name}.txt COPYONLY)
endforeach()

# Stands in for pkg-config, so that a module names its libraries in one way for every build.
function(pkg_check_modules prefix)
  cmake_parse_arguments(PARSE_ARGV 1 the "REQUIRED;IMPORTED_TARGET" "" "")
  add_library(PkgConfig::${prefix} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(PkgConfig::${prefix} INTERFACE ${the_UNPARSED_ARGUMENTS})
endfunction()

# add_host(TARGET FOLDER LINK_OPTION...)
#
# Links the C files of FOLDER with the program, as TARGET.js and TARGET.wasm. The functions that
# they mark as `used` are exported.
function(add_host target folder)
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.c")
  set(loader "${PROJECT_SOURCE_DIR}/src/base/embedded.js")
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE program)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${loader}")
  # Memory starts with the stack and the C's own data.
  target_link_options(${target} PRIVATE --no-entry "--js-library=${loader}" -sMODULARIZE
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=12MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=8MB
    -sMEMORY_GROWTH_LINEAR_STEP=4MB -sEXPORTED_FUNCTIONS=_malloc,_free ${ARGN})
endfunction()
