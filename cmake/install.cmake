# The programs look for ../share/fuseloop, so `bin` and `share` are fixed.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/fuseloop")

# Installs the libraries that follow, with their headers, as one component of the CMake package.
function(fuseloop_install_component component)
  list(TRANSFORM ARGN PREPEND fuseloop_ OUTPUT_VARIABLE targets)
  install(TARGETS ${targets} EXPORT ${component}-targets
    FILE_SET HEADERS DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/fuseloop")
  install(EXPORT ${component}-targets NAMESPACE fuseloop:: DESTINATION "${package_folder}")
endfunction()

fuseloop_install_component(fusion fusion)
write_basic_package_version_file(fuseloop-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/fuseloop-config.cmake cmake/dependencies.cmake
  "${PROJECT_BINARY_DIR}/fuseloop-config-version.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE DESTINATION share/doc/fuseloop RENAME copyright)

if(FUSELOOP_SIMULATOR)
  fuseloop_install_component(sim trace sim)
  fuseloop_install_component(cli experiment render cli)
  install(TARGETS fuseloop DESTINATION bin)
  install(DIRECTORY scenarios DESTINATION share/fuseloop)
  install(DIRECTORY docs DESTINATION share/doc/fuseloop)
  install(DIRECTORY tests/consumer DESTINATION share/doc/fuseloop/tests)
  install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/fuseloop)

  add_custom_command(TARGET fuseloop POST_BUILD
    COMMAND fuseloop schema > scenario.schema.json
    COMMAND fuseloop completion > completion.bash)
  install(FILES "${PROJECT_BINARY_DIR}/scenario.schema.json" DESTINATION share/fuseloop)
  install(FILES "${PROJECT_BINARY_DIR}/completion.bash"
    DESTINATION share/bash-completion/completions RENAME fuseloop)
endif()
if(TARGET fuseloop-view)
  fuseloop_install_component(viewer viewer)
  install(TARGETS fuseloop-view DESTINATION bin)
  # Debian names the font's package after its folder.
  file(REAL_PATH "${FUSELOOP_FONT_FOLDER}" family)
  cmake_path(GET family FILENAME family)
  set(FUSELOOP_FONT_LICENCE "/usr/share/doc/fonts-${family}/copyright" CACHE FILEPATH
    "The licence that is installed with the font")
  install(DIRECTORY "${share}/fonts" DESTINATION share/fuseloop)
  install(FILES "${FUSELOOP_FONT_LICENCE}" DESTINATION share/fuseloop/fonts RENAME LICENSE)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/debian_package.cmake)
endif()
