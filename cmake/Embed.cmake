# The site and the npm package take all of this folder, so no replaced file may linger in it.
if(EMSCRIPTEN)
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/data")
endif()

# embed_files(TARGET SYMBOL [HEAD bytes] [BASE folder FILES path...]...)
#
# Defines `const lg_embedded_file SYMBOL[]` (src/base/embedded.h), each file named by its path
# below BASE. The assembler's .incbin takes megabytes at once, where a C array takes minutes.
# WebAssembly gets only the first HEAD bytes of each file: its host supplies the whole from the
# build's data/.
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
    if(word MATCHES "^(HEAD|BASE|FILES)$")
      set(reading ${word})
    elseif(reading STREQUAL "HEAD")
      set(head_size ${word})
    elseif(reading STREQUAL "BASE")
      set(base "${word}")
    else()
      get_filename_component(path "${word}" ABSOLUTE BASE_DIR "${base}")
      file(RELATIVE_PATH name "${base}" "${path}")
      set(label ${symbol}_${index})
      set(head 0)
      set(supplied 0)
      file(SIZE "${path}" size)
      if(EMSCRIPTEN)
        configure_file("${path}" "${PROJECT_BINARY_DIR}/data/${name}" COPYONLY)
        string(APPEND source "static const unsigned char *_Atomic ${label};\n")
        set(supplied &${label})
        set(contents 0)
        if(head_size)
          file(READ "${path}" bytes LIMIT ${head_size} HEX)
          string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
          set(head ${label}_head)
          string(APPEND source "static const unsigned char ${head}[] = {${bytes}};\n")
        endif()
      else()
        string(APPEND source
          "__asm__(\"${section}\\n.balign 64\\n${prefix}${label}:\\n.incbin \\\"${path}\\\"\\n\"\n"
          "        \".byte 0\\n.text\");\n"
          "__attribute__((visibility(\"hidden\"))) extern const unsigned char ${label}[];\n")
        set(contents ${label})
      endif()
      string(APPEND entries "    {\"${name}\", ${contents}, ${size}, ${head}, ${supplied}},\n")
      list(APPEND paths "${path}")
      math(EXPR index "${index} + 1")
    endif()
  endforeach()
  string(APPEND source "const lg_embedded_file ${symbol}[] = {\n${entries}    {0, 0, 0, 0, 0}};\n")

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
  # Link-time optimisation would part the assembler's labels from the table that names them.
  set_source_files_properties("${output}" TARGET_DIRECTORY ${target}
                              PROPERTIES COMPILE_OPTIONS -fno-lto)
endfunction()
