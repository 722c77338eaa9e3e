# The programs look for ../share/fuseloop, so `bin` and `share` are fixed.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/fuseloop")

# Installs one component of the CMake package. HEADERS are those that the manual shows to users.
# What they include is installed with them, and every other header is private.
function(fuseloop_install_component component)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "LIBRARIES;HEADERS")
  set(include_folder "${CMAKE_INSTALL_INCLUDEDIR}/fuseloop")
  list(TRANSFORM its_LIBRARIES PREPEND fuseloop_)
  install(TARGETS ${its_LIBRARIES} EXPORT ${component}-targets
    INCLUDES DESTINATION "${include_folder}")
  install(EXPORT ${component}-targets NAMESPACE fuseloop:: DESTINATION "${package_folder}")
  install(CODE "
    include([[${PROJECT_SOURCE_DIR}/cmake/install_headers.cmake]])
    fuseloop_install_headers([[${PROJECT_SOURCE_DIR}]] [[${include_folder}]] ${its_HEADERS})")
endfunction()

fuseloop_install_component(fusion LIBRARIES fusion HEADERS
  fusion/command/dynamic_window.hpp
  fusion/command/plain_expert.hpp
  fusion/control/registry.hpp
  fusion/core/defaults.hpp
  fusion/core/maths.hpp
  fusion/core/random.hpp
  fusion/core/schemes.hpp
  fusion/localization/posterior_grid.hpp
  fusion/localization/scan_localizer.hpp
  fusion/mapping/sight_memory.hpp)
write_basic_package_version_file(fuseloop-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/fuseloop-config.cmake cmake/dependencies.cmake
  "${PROJECT_BINARY_DIR}/fuseloop-config-version.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE DESTINATION share/doc/fuseloop RENAME copyright)

if(FUSELOOP_SIMULATOR)
  fuseloop_install_component(sim LIBRARIES trace sim HEADERS
    sim/config/input_error.hpp
    sim/run/run.hpp
    sim/run/simulation.hpp
    sim/scenario/loader.hpp)
  fuseloop_install_component(cli LIBRARIES experiment render cli HEADERS cli/cli.hpp)
  install(TARGETS fuseloop DESTINATION bin)
  install(DIRECTORY scenarios DESTINATION share/fuseloop)
  install(DIRECTORY docs DESTINATION share/doc/fuseloop)
  install(DIRECTORY tests/consumer DESTINATION share/doc/fuseloop/tests)
  install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/fuseloop)

  add_custom_command(TARGET fuseloop POST_BUILD
    COMMAND fuseloop schema > scenario.schema.json
    COMMAND fuseloop schema --sweep > sweep.schema.json
    COMMAND fuseloop completion > completion.bash)
  install(FILES "${PROJECT_BINARY_DIR}/scenario.schema.json"
    "${PROJECT_BINARY_DIR}/sweep.schema.json" DESTINATION share/fuseloop)
  install(FILES "${PROJECT_BINARY_DIR}/completion.bash"
    DESTINATION share/bash-completion/completions RENAME fuseloop)
endif()
if(TARGET fuseloop-view)
  fuseloop_install_component(viewer LIBRARIES viewer)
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
