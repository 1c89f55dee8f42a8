# The install rules, and the CPack archive made from them.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir "${CMAKE_INSTALL_DATADIR}/cmake/wits")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/wits-config-version.cmake"
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS wits EXPORT wits-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT wits-targets NAMESPACE wits:: DESTINATION "${config_dir}")
install(FILES .cmake/wits-config.cmake .cmake/wits-opt-in.cmake
  "${PROJECT_BINARY_DIR}/wits-config-version.cmake" DESTINATION "${config_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME wits-${PROJECT_VERSION})
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/" "/node_modules/")
  include(CPack)
endif()
