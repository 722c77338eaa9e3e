# A project outside fuseloop, with methods of its own. docs/extending.md goes through it.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Unoptimised methods make slow sweeps")
project(lab LANGUAGES CXX)

set(FUSELOOP_GIT "" CACHE STRING "A git URL to build fuseloop from, if it is not installed")
set(FUSELOOP_COMMIT main CACHE STRING "The commit, tag or branch to take from there")
if(FUSELOOP_GIT)
  include(FetchContent)
  FetchContent_Declare(fuseloop GIT_REPOSITORY "${FUSELOOP_GIT}" GIT_TAG "${FUSELOOP_COMMIT}")
  FetchContent_MakeAvailable(fuseloop)
else()
  find_package(fuseloop 0.2 REQUIRED COMPONENTS cli OPTIONAL_COMPONENTS viewer)
endif()

add_executable(lab main.cpp)
target_link_libraries(lab PRIVATE fuseloop::cli $<TARGET_NAME_IF_EXISTS:fuseloop::viewer>)
