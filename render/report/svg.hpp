#pragma once

#include "render/scene/canvas.hpp"

namespace fuseloop {

/// Serves as a file and inside HTML. `name` keeps its ids apart from those of other figures.
std::string to_svg(const Canvas& canvas, std::string_view name);

}  // namespace fuseloop
