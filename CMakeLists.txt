cmake_minimum_required(VERSION 3.22)
project(fuseloop VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Deterministic robot simulator with sensor fusion in the loop")

include(CMakeDependentOption)
option(FUSELOOP_SIMULATOR "Build more than fuseloop::fusion" ON)
option(FUSELOOP_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(FUSELOOP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL}
  FUSELOOP_SIMULATOR OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # For libraries outside the system's folders.

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

fuseloop_require_libraries(fusion)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
fuseloop_library(fusion fusion/core fusion/mapping fusion/command fusion/planning fusion/localization
  fusion/belief fusion/tracking fusion/control)
target_include_directories(fuseloop_fusion SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}")
target_link_libraries(fuseloop_fusion
  PUBLIC PkgConfig::fuseloop_sleef fmt::fmt Eigen3::Eigen
  PRIVATE hwy::hwy PkgConfig::fuseloop_libxxhash)
add_custom_command(TARGET fuseloop_fusion POST_BUILD VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:fuseloop_fusion>" "-DNM=${CMAKE_NM}"
    "-DOBJCOPY=${CMAKE_OBJCOPY}" -P "${PROJECT_SOURCE_DIR}/cmake/rename_eigen.cmake")
# That step cannot see into objects that are kept for link-time optimisation.
target_compile_options(fuseloop_fusion PRIVATE -fno-lto)

if(FUSELOOP_SIMULATOR)
  include(cmake/simulator.cmake)
endif()
if(FUSELOOP_INSTALL)
  include(cmake/install.cmake)
endif()
if(FUSELOOP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
