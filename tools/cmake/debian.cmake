# Run by cpack on the staged files, for where Debian's ways differ from those of `cmake --install`.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
if(CPACK_GENERATOR STREQUAL DEB)
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
    execute_process(COMMAND gzip -9n "${share}/man/man1/bspwalk.1")
endif()
