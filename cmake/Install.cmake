# Every path is relative, so that an installed prefix can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fourfold)
install(TARGETS fourfold EXPORT fourfold)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT fourfold NAMESPACE fourfold:: FILE fourfoldConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(fourfoldConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/fourfoldConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/fourfold.pc.in fourfold.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fourfold.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The programs and the library look for the books in share/, whatever the system's data folder is.
install(FILES ${FOURFOLD_BOOKS} DESTINATION share/fourfold)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(FOURFOLD_IS_TOP_LEVEL)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)

  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The fourfold project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Tools and a library that solve Connect-4 positions, make opening books and\ncheck other solvers, and an engine for the Game of the Amazons.")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
