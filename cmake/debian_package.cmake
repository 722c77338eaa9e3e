# One .deb. It depends on what the programs need, and recommends what linking to the libraries does.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_CONTACT "The fuseloop project")
set(CPACK_PACKAGE_DESCRIPTION
  "The programs, the bundled scenarios, and the C++ libraries with their CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, ffmpeg, xvfb")

file(STRINGS cmake/debian_libraries.txt libraries)
if(TARGET fuseloop-view)
  list(APPEND libraries libsfml-dev libxcb1-dev)
endif()
list(JOIN libraries ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
