# CPack runs this on the staged files. Under /usr, Debian's zsh looks only in vendor-completions.
set(zsh "${CPACK_TEMPORARY_DIRECTORY}/usr/share/zsh")
if(EXISTS "${zsh}/site-functions")
  file(RENAME "${zsh}/site-functions" "${zsh}/vendor-completions")
endif()
