find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

add_executable(fuseloop_tests)
fuseloop_sources(fuseloop_tests support fusion/core sim/config sim/world)
target_link_libraries(fuseloop_tests PRIVATE fuseloop::sim Catch2::Catch2 rapidcheck)
target_precompile_headers(fuseloop_tests PRIVATE support/catch.hpp <filesystem> <fmt/format.h>)
set_source_files_properties(support/main.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(fuseloop_tests PRIVATE FUSELOOP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
catch_discover_tests(fuseloop_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
