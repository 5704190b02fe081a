# CPack runs this on the staged files, where Debian's habits differ from those of a plain prefix.
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")

# Debian's zsh reads site-functions only below /usr/local.
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

if(EXISTS "${share}/man/man1/largesse.1")
  execute_process(COMMAND gzip -9n "${share}/man/man1/largesse.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
