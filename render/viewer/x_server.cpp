#include "render/viewer/x_server.hpp"

#include <cstdlib>

#include <xcb/xcb.h>

namespace fuseloop {

bool has_usable_x_server() {
  int screen = 0;  // Only if this is asked for does XCB check that the screen exists.
  xcb_connection_t* connection = xcb_connect(nullptr, &screen);
  xcb_query_extension_reply_t* reply =
      xcb_query_extension_reply(connection, xcb_query_extension(connection, 3, "GLX"), nullptr);
  const bool is_usable = reply != nullptr && reply->present != 0;
  std::free(reply);
  // The connection stays open, because a server may reset when its last client leaves.
  return is_usable;
}

}  // namespace fuseloop
