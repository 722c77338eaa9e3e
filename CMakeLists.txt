cmake_minimum_required(VERSION 3.25)
project(fuseloop VERSION 0.1.0 LANGUAGES CXX)

option(FUSELOOP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

fuseloop_library(fusion fusion/core)
target_link_libraries(fuseloop_fusion PUBLIC PkgConfig::sleef fmt::fmt PRIVATE Eigen3::Eigen hwy::hwy)

fuseloop_library(sim sim/config sim/world)
target_link_libraries(fuseloop_sim
  PUBLIC fuseloop::fusion
  PRIVATE box2d::box2d hwy::hwy nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
          PkgConfig::stb PkgConfig::xxhash PkgConfig::yaml)

if(FUSELOOP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
