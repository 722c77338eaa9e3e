#pragma once

namespace fuseloop {

/// SFML aborts without an X server that has OpenGL, so this must be asked first.
bool has_usable_x_server();

}  // namespace fuseloop
