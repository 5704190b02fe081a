# embed_files(TARGET SYMBOL [BASE folder FILES path...]...)
#
# Defines `const lg_embedded_file SYMBOL[]` (src/base/embedded.h), each file named by its path
# below BASE. The assembler's .incbin takes megabytes at once, where a C array takes minutes.
# WebAssembly gets only empty room for each file, which its host fills from the build's data/.
function(embed_files target symbol)
  if(APPLE)
    set(section ".const_data")
    set(prefix "_")
  else()
    set(section ".section .rodata")
    set(prefix "")
  endif()
  set(source "#include \"base/embedded.h\"\n")
  set(index 0)
  foreach(word IN LISTS ARGN)
    if(word STREQUAL "BASE" OR word STREQUAL "FILES")
      set(reading ${word})
    elseif(reading STREQUAL "BASE")
      set(base "${word}")
    else()
      get_filename_component(path "${word}" ABSOLUTE BASE_DIR "${base}")
      file(RELATIVE_PATH name "${base}" "${path}")
      set(label ${symbol}_${index})
      if(EMSCRIPTEN)
        file(SIZE "${path}" size)
        configure_file("${path}" "${PROJECT_BINARY_DIR}/data/${name}" COPYONLY)
        string(APPEND source "static _Alignas(64) unsigned char ${label}[${size} + 2];\n")
        set(end "${label} + ${size}")
      else()
        string(APPEND source
          "__asm__(\"${section}\\n.balign 64\\n${prefix}${label}:\\n.incbin \\\"${path}\\\"\\n\"\n"
          "        \"${prefix}${label}_end:\\n.byte 0\\n.text\");\n"
          "__attribute__((visibility(\"hidden\"))) extern const unsigned char\n"
          "    ${label}[], ${label}_end[];\n")
        set(end ${label}_end)
      endif()
      string(APPEND entries "    {\"${name}\", ${label}, ${end}},\n")
      list(APPEND paths "${path}")
      math(EXPR index "${index} + 1")
    endif()
  endforeach()
  string(APPEND source "const lg_embedded_file ${symbol}[] = {\n${entries}    {0, 0, 0}};\n")

  # Compiler caches cannot see through .incbin, so the source names the contents' hash.
  foreach(path IN LISTS paths)
    file(MD5 "${path}" hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(MD5 hash "${hashes}")
  string(APPEND source "typedef int contents_${hash};\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})

  set(output "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
  file(CONFIGURE OUTPUT "${output}" CONTENT "${source}" @ONLY)
  target_sources(${target} PRIVATE "${output}")
endfunction()
