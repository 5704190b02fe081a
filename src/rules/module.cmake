find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(rule_tables "${PROJECT_BINARY_DIR}/generated/rule_tables.c")
add_custom_command(OUTPUT "${rule_tables}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/generated"
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_LIST_DIR}/generate_tables.py" "${rule_tables}"
  DEPENDS "${CMAKE_CURRENT_LIST_DIR}/generate_tables.py")
target_sources(${target} PRIVATE "${rule_tables}")
