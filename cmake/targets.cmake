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
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Digests must not depend on a builder's flags. With AVX, Eigen sums in another order and fuses
  # multiply-adds whatever it is told. The Highway kernels still choose their set at run time.
  target_compile_options(${target} PRIVATE -fno-fast-math)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    target_compile_options(${target} PRIVATE -mno-avx)
  endif()
  # A fused multiply-add rounds differently, and only some processors have one.
  target_compile_options(${target} PUBLIC -ffp-contract=off)
  # A build that names no type would otherwise be many times slower.
  target_compile_options(${target} PRIVATE -fno-math-errno "$<$<CONFIG:>:-O2;-DNDEBUG>")
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast
      -Wnon-virtual-dtor -Woverloaded-virtual -Wdouble-promotion -Wimplicit-fallthrough)
  else()
    # Another project builds only what it links to, and its warnings are not meant for our code.
    set_target_properties(${target} PROPERTIES
      INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
      EXCLUDE_FROM_ALL $<NOT:$<BOOL:${FUSELOOP_INSTALL}>>)
    target_compile_options(${target} PRIVATE -w)
  endif()
endfunction()

# Declares the static library fuseloop::<name>.
function(fuseloop_library name)
  add_library(fuseloop_${name} STATIC)
  add_library(fuseloop::${name} ALIAS fuseloop_${name})
  # It may go into a shared object, such as a plugin, and is no slower for that.
  set_target_properties(fuseloop_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(fuseloop_${name} PRIVATE -fno-semantic-interposition)
  fuseloop_sources(fuseloop_${name} ${ARGN})
  target_include_directories(fuseloop_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_precompile_headers(fuseloop_${name} PRIVATE
    <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <variant> <vector> <fmt/format.h>)
endfunction()
