# `cmake --install`, the CMake package and the Debian package.

include(CMakePackageConfigHelpers)

set_target_properties(scalpel-opt scalpel-lsp-server ScalpelPlugin PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS scalpel-opt scalpel-lsp-server DESTINATION bin)
install(TARGETS ScalpelPlugin DESTINATION lib)
install(TARGETS Scalpel EXPORT ScalpelTargets
  ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/ "${PROJECT_BINARY_DIR}/include/" DESTINATION include
  FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td
  PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY transform-scripts examples DESTINATION share/scalpel)
install(DIRECTORY docs DESTINATION share/doc/scalpel)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/scalpel)

configure_package_config_file(cmake/ScalpelConfig.cmake.in ScalpelConfig.cmake
  INSTALL_DESTINATION lib/cmake/Scalpel)
write_basic_package_version_file(ScalpelConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT ScalpelTargets NAMESPACE Scalpel:: DESTINATION lib/cmake/Scalpel)
install(FILES
  "${PROJECT_BINARY_DIR}/ScalpelConfig.cmake"
  "${PROJECT_BINARY_DIR}/ScalpelConfigVersion.cmake"
  DESTINATION lib/cmake/Scalpel)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME scalpel-mlir)
set(CPACK_PACKAGE_CONTACT "The Scalpel maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mlir-22-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev")
include(CPack)
