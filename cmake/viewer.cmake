# The window, with a copy of its font. Without them there is everything else.
fuseloop_find_libraries(viewer missing)
find_path(FUSELOOP_FONT_FOLDER LiberationSans-Regular.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/liberation2 truetype/liberation liberation-sans liberation)
if(NOT FUSELOOP_FONT_FOLDER)
  string(JOIN ", " missing ${missing} "Liberation Sans (FUSELOOP_FONT_FOLDER)")
endif()
if(missing)
  message(STATUS "`fuseloop view` is left out, for want of: ${missing}")
  return()
endif()

fuseloop_library(viewer render/viewer)
target_link_libraries(fuseloop_viewer
  PUBLIC fuseloop::render PRIVATE sfml-graphics PkgConfig::fuseloop_xcb)
target_compile_definitions(fuseloop_viewer INTERFACE FUSELOOP_VIEWER)
add_executable(fuseloop-view)
fuseloop_sources(fuseloop-view cli/main)
target_link_libraries(fuseloop-view PRIVATE fuseloop::cli fuseloop::viewer box2d::box2d)

foreach(font LiberationSans-Regular.ttf LiberationSans-Bold.ttf)
  configure_file("${FUSELOOP_FONT_FOLDER}/${font}" "${share}/fonts/${font}" COPYONLY)
endforeach()
