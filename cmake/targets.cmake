# Gives a target the sources of the listed folders, and the project's compiler settings.
function(fuseloop_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    # A Highway source includes itself once for each instruction set, so it must stand alone.
    list(FILTER sources EXCLUDE REGEX "_kernel\\.cpp$")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_features(${target} PUBLIC cxx_std_20)
  # A fused multiply-add rounds differently, and only some processors have one.
  target_compile_options(${target} PUBLIC -ffp-contract=off)
  target_compile_options(${target} PRIVATE
    -fno-math-errno -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wdouble-promotion -Wimplicit-fallthrough)
endfunction()

# Declares the static library fuseloop::<name>.
function(fuseloop_library name)
  add_library(fuseloop_${name} STATIC)
  add_library(fuseloop::${name} ALIAS fuseloop_${name})
  fuseloop_sources(fuseloop_${name} ${ARGN})
  target_precompile_headers(fuseloop_${name} PRIVATE
    <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <variant> <vector> <fmt/format.h>)
endfunction()
