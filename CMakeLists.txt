cmake_minimum_required(VERSION 3.25)
project(fuseloop VERSION 0.1.0 LANGUAGES CXX)

option(FUSELOOP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

fuseloop_library(fusion fusion/core fusion/mapping fusion/command fusion/planning fusion/localization
  fusion/belief fusion/tracking fusion/control)
target_include_directories(fuseloop_fusion SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}")
target_link_libraries(fuseloop_fusion
  PUBLIC PkgConfig::sleef fmt::fmt PRIVATE Eigen3::Eigen hwy::hwy PkgConfig::xxhash)

fuseloop_library(trace sim/trace)
target_link_libraries(fuseloop_trace
  PUBLIC fuseloop::fusion nlohmann_json::nlohmann_json PRIVATE PkgConfig::stb PkgConfig::xxhash)

fuseloop_library(sim sim/kernel sim/config sim/world sim/sensors sim/camera sim/metrics sim/scenario
  sim/run sim/log)
target_link_libraries(fuseloop_sim
  PUBLIC fuseloop::trace
  PRIVATE box2d::box2d hwy::hwy tomlplusplus::tomlplusplus PkgConfig::stb PkgConfig::xxhash
          PkgConfig::yaml)

fuseloop_library(experiment sim/experiment sim/experiment/sweep sim/experiment/regression)
target_link_libraries(fuseloop_experiment PUBLIC fuseloop::sim PRIVATE SQLiteCpp PkgConfig::xxhash)
set(platform "fuseloop ${PROJECT_VERSION}, ${CMAKE_SYSTEM_PROCESSOR}, Box2D ${box2d_VERSION}")
set_source_files_properties(sim/experiment/identity.cpp PROPERTIES
  COMPILE_DEFINITIONS FUSELOOP_PLATFORM="${platform}" SKIP_PRECOMPILE_HEADERS ON)

fuseloop_library(render render/text render/scene render/report render/player)
target_link_libraries(fuseloop_render PUBLIC fuseloop::trace)

fuseloop_library(cli cli)
target_link_libraries(fuseloop_cli PUBLIC fuseloop::experiment fuseloop::render PRIVATE CLI11::CLI11)
set_source_files_properties(cli/cli.cpp PROPERTIES
  COMPILE_DEFINITIONS FUSELOOP_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)

add_executable(fuseloop)
fuseloop_sources(fuseloop cli/main)
target_link_libraries(fuseloop PRIVATE fuseloop::cli)

# Without SFML there is everything but the window.
find_package(SFML 2.5 QUIET COMPONENTS graphics)
pkg_check_modules(xcb QUIET IMPORTED_TARGET xcb)
if(SFML_FOUND AND xcb_FOUND)
  fuseloop_library(viewer render/viewer)
  target_link_libraries(fuseloop_viewer PUBLIC fuseloop::render PRIVATE sfml-graphics PkgConfig::xcb)
  add_executable(fuseloop-view)
  fuseloop_sources(fuseloop-view cli/viewer_main)
  target_link_libraries(fuseloop-view PRIVATE fuseloop::cli fuseloop::viewer)
else()
  message(STATUS "SFML 2 or XCB is missing, so `fuseloop view` is left out")
endif()

# The build folder has the layout of an installation, so the program finds its scenarios one way.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/fuseloop")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/scenarios" "${PROJECT_BINARY_DIR}/share/fuseloop/scenarios"
  SYMBOLIC)

if(FUSELOOP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
