find_package(benchmark REQUIRED)
find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

add_executable(fuseloop_lab)
fuseloop_sources(fuseloop_lab lab)
target_link_libraries(fuseloop_lab PRIVATE fuseloop::cli)

add_executable(fuseloop_tests)
fuseloop_sources(fuseloop_tests support cli fuzz render
  fusion/belief fusion/command fusion/control fusion/core fusion/localization fusion/mapping fusion/planning fusion/tracking
  sim/camera sim/config sim/experiment sim/kernel sim/robot sim/run sim/scenario sim/sensors sim/world)
target_link_libraries(fuseloop_tests
  PRIVATE fuseloop::experiment fuseloop::render Catch2::Catch2 Eigen3::Eigen hwy::hwy rapidcheck)
add_dependencies(fuseloop_tests fuseloop fuseloop_lab)
target_precompile_headers(fuseloop_tests PRIVATE support/property.hpp <filesystem> <fmt/format.h>)
# The tests spend their time in the libraries, and compile twice as fast like this.
target_compile_options(fuseloop_tests PRIVATE -O0)
set_source_files_properties(support/main.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(fuseloop_tests PRIVATE
  FUSELOOP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FUSELOOP_PROGRAM="$<TARGET_FILE:fuseloop>"
  FUSELOOP_LAB="$<TARGET_FILE:fuseloop_lab>")
catch_discover_tests(fuseloop_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

# Only the sanitize preset can link libFuzzer. Elsewhere its entry is just compiled.
add_library(fuseloop_fuzz_entry OBJECT)
fuseloop_sources(fuseloop_fuzz_entry fuzz/entry)
target_link_libraries(fuseloop_fuzz_entry PUBLIC fuseloop::experiment)
if(FUSELOOP_SANITIZED)
  add_executable(fuseloop_fuzz fuzz/targets.cpp support/scratch_folder.cpp)
  target_link_libraries(fuseloop_fuzz PRIVATE fuseloop_fuzz_entry)
  target_link_options(fuseloop_fuzz PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(fuseloop_tests PRIVATE FUSELOOP_SANITIZED)
endif()

set(slurm_test "a sweep on Slurm, with one task requeued, gives the same table")
add_test(NAME "${slurm_test}" COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/slurm/slurm_test.py"
  $<TARGET_FILE:fuseloop> "${PROJECT_BINARY_DIR}/slurm")
set_tests_properties("${slurm_test}" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

# Further arguments are VARIABLE=VALUE.
function(add_script_test name script)
  add_test(NAME "${name}" COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_property(TEST "${name}" PROPERTY ENVIRONMENT FUSELOOP_PROGRAM=$<TARGET_FILE:fuseloop>
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support" ${ARGN})
  set_property(TEST "${name}" PROPERTY SKIP_RETURN_CODE 77)
endfunction()
add_script_test("reports, as Chromium reads them" render/report_test.py)
add_script_test("text from a scenario stays text, and writes stay in their folder" render/text_test.py)
if(TARGET fuseloop-view)
  # Mesa leaks, and the viewer keeps one connection to the X server until it exits.
  add_script_test("the viewer's window, under Xvfb" render/viewer_test.py ASAN_OPTIONS=detect_leaks=0)
endif()
if(FUSELOOP_INSTALL)
  add_script_test("an installation, and projects that use it" cli/install_test.py
    "FUSELOOP_BUILD=${PROJECT_BINARY_DIR}" "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
endif()

# The outside projects are built by that test. This only shows their sources to clang-tidy.
add_library(fuseloop_consumer OBJECT EXCLUDE_FROM_ALL)
fuseloop_sources(fuseloop_consumer consumer consumer/onboard)
target_link_libraries(fuseloop_consumer PRIVATE fuseloop::cli)

# A program of its own with nothing of ours linked in, so that it stays the bare Box2D loop.
add_executable(raycast_loop bench/baseline/raycast_loop.cpp)
target_compile_features(raycast_loop PRIVATE cxx_std_20)
target_link_libraries(raycast_loop PRIVATE box2d::box2d)

add_executable(fuseloop_bench support/process.cpp ../cli/main/box2d_timer.cpp)
fuseloop_sources(fuseloop_bench bench)
target_link_libraries(fuseloop_bench
  PRIVATE fuseloop::sim fuseloop::render box2d::box2d benchmark::benchmark_main)
target_compile_definitions(fuseloop_bench PRIVATE
  FUSELOOP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FUSELOOP_PROGRAM="$<TARGET_FILE:fuseloop>"
  FUSELOOP_BASELINE="$<TARGET_FILE:raycast_loop>")
add_dependencies(fuseloop_bench fuseloop raycast_loop)

add_executable(fuseloop_episodes support/episodes.cpp support/runs.cpp ../cli/main/box2d_timer.cpp)
fuseloop_sources(fuseloop_episodes bench/episodes)
target_link_libraries(fuseloop_episodes PRIVATE fuseloop::sim box2d::box2d)
