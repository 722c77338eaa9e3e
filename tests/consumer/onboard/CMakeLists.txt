# Code for a real robot: it needs neither the simulator nor its libraries.
cmake_minimum_required(VERSION 3.22)
project(onboard LANGUAGES CXX)

find_package(fuseloop 0.2 REQUIRED COMPONENTS fusion)

add_executable(onboard main.cpp)
target_link_libraries(onboard PRIVATE fuseloop::fusion)

# The same code as a shared object, which is what a plugin or a Python module is.
add_library(onboard_plugin MODULE main.cpp)
target_link_libraries(onboard_plugin PRIVATE fuseloop::fusion)
