# add_module(TARGET FOLDER)
#
# Adds every C file below FOLDER. A file whose name ends in an instruction set is compiled for it,
# on the processors that can have it; lg_cpu_has() then chooses at run time. A module that needs
# more (libraries, generated or embedded files) says so in its own module.cmake.
set(x86_flags_popcnt -mpopcnt)
set(x86_flags_bmi2 -mpopcnt -mbmi -mbmi2)
set(x86_flags_avx2 -mpopcnt -mbmi -mavx2 -mfma)
set(x86_flags_avx512 ${x86_flags_avx2} -mbmi2 -mavx512f -mavx512bw -mavx512dq -mavx512vl)

if(LARGESSE_SANITIZE AND CMAKE_C_COMPILER_ID MATCHES "Clang")
  include(CheckCSourceRuns)
  check_c_source_runs("int main(void) { return !__builtin_cpu_supports(\"avx512vl\"); }" runs_avx512)
  set(vectors_in_use portable)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(vectors_in_use avx2)
  endif()
  if(runs_avx512)
    set(vectors_in_use avx512)
  endif()
endif()

# These few files would take most of the time of the tests under Clang's sanitizers.
function(hasten_sanitized source)
  if(source MATCHES "/(kernel|policy)_${vectors_in_use}\\.c$")
    # The tests of the solver and the levels spend most of their time here.
    set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -O2)
  elseif(source MATCHES "/((movegen|passes|kernel|policy|backprop|chess_search)_[a-z0-9]+|test_network)\\.c$")
    # Without forced inlining they compile six times as fast, and run no slower or seldom.
    set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -Dalways_inline=)
  endif()
endfunction()

function(add_module target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.c")
  foreach(source IN LISTS sources)
    if(source MATCHES "_(popcnt|bmi2|avx2|avx512)\\.c$")
      set_source_files_properties("${source}" PROPERTIES
        COMPILE_OPTIONS "${x86_flags_${CMAKE_MATCH_1}}")
      if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        continue()
      endif()
    endif()
    if(DEFINED vectors_in_use)
      hasten_sanitized("${source}")
    endif()
    target_sources(${target} PRIVATE "${source}")
  endforeach()
  file(GLOB extras CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/module.cmake")
  if(extras)
    include("${extras}")
  endif()
endfunction()
