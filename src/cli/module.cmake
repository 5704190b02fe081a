# Lists the NAME_command that each commands/NAME.c defines.
file(GLOB command_files CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/commands/*.c")
set(declarations "")
set(entries "")
foreach(file IN LISTS command_files)
  get_filename_component(name "${file}" NAME_WE)
  string(APPEND declarations "extern const cli_command ${name}_command;\n")
  string(APPEND entries "&${name}_command, ")
endforeach()
set(registry "${PROJECT_BINARY_DIR}/generated/cli_commands.c")
file(CONFIGURE OUTPUT "${registry}" CONTENT [[
#include "cli/command.h"
@declarations@const cli_command *const cli_commands[] = {@entries@0};
]] @ONLY)
target_sources(${target} PRIVATE "${registry}")

# An option's row names only the fields that it needs.
target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)

file(GLOB parts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*/module.cmake")
foreach(part IN LISTS parts)
  include("${part}")
endforeach()
