# All that stands on fuseloop::fusion: the other libraries, and the programs.
fuseloop_require_libraries(sim)
fuseloop_require_libraries(cli)
find_package(CLI11 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

fuseloop_library(trace sim/trace)
target_link_libraries(fuseloop_trace
  PUBLIC fuseloop::fusion nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::fuseloop_libxxhash)
target_include_directories(fuseloop_trace SYSTEM PRIVATE "${STB_INCLUDE_DIR}")

fuseloop_library(sim sim/kernel sim/config sim/world sim/sensors sim/camera sim/metrics sim/scenario
  sim/robot sim/engine sim/run sim/storage sim/playback sim/log)
target_link_libraries(fuseloop_sim
  PUBLIC fuseloop::trace
  PRIVATE box2d::box2d hwy::hwy tomlplusplus::tomlplusplus
          PkgConfig::fuseloop_libxxhash PkgConfig::fuseloop_yaml-cpp)
target_include_directories(fuseloop_sim SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
# For a pixel that lies beyond its palette, stb_image reads whatever is on the stack. This makes it
# black, so that a damaged image gives the same map each time. GCC 11 lacks the option.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=zero FUSELOOP_CAN_ZERO_LOCALS)
if(FUSELOOP_CAN_ZERO_LOCALS)
  set_source_files_properties(sim/world/map_image.cpp PROPERTIES
    COMPILE_OPTIONS -ftrivial-auto-var-init=zero SKIP_PRECOMPILE_HEADERS ON)
endif()

# The build folder has the layout of an installation, so the program finds its files one way.
set(share "${PROJECT_BINARY_DIR}/share/fuseloop")
file(MAKE_DIRECTORY "${share}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/scenarios" "${share}/scenarios" SYMBOLIC)
# A user's program may stand anywhere, so its build tells it where they are. Ours are told nothing,
# and so hold no path of the checkout.
target_compile_definitions(fuseloop_sim INTERFACE
  $<INSTALL_INTERFACE:FUSELOOP_SHARE="$<INSTALL_PREFIX>/share/fuseloop">)
if(NOT PROJECT_IS_TOP_LEVEL)
  target_compile_definitions(fuseloop_sim INTERFACE $<BUILD_INTERFACE:FUSELOOP_SHARE="${share}">)
endif()

fuseloop_library(experiment sim/experiment sim/experiment/sweep sim/experiment/regression)
target_link_libraries(fuseloop_experiment
  PUBLIC fuseloop::sim PRIVATE SQLiteCpp PkgConfig::fuseloop_libxxhash ${CMAKE_DL_LIBS})
set(platform "fuseloop ${PROJECT_VERSION}, ${CMAKE_SYSTEM_PROCESSOR}, Box2D ${box2d_VERSION}")
set_source_files_properties(sim/experiment/identity.cpp PROPERTIES
  COMPILE_DEFINITIONS FUSELOOP_PLATFORM="${platform}" SKIP_PRECOMPILE_HEADERS ON)

fuseloop_library(render render/text render/scene render/report render/player)
target_link_libraries(fuseloop_render PUBLIC fuseloop::trace)

fuseloop_library(cli cli)
target_link_libraries(fuseloop_cli
  PUBLIC fuseloop::experiment fuseloop::render PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
set_source_files_properties(cli/cli.cpp PROPERTIES
  COMPILE_DEFINITIONS FUSELOOP_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)

add_executable(fuseloop)
fuseloop_sources(fuseloop cli/main)
target_link_libraries(fuseloop PRIVATE fuseloop::cli box2d::box2d)

include(cmake/viewer.cmake)
