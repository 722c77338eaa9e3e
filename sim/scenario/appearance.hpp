// The keys of an obstacle that only a camera cares about.
#pragma once

#include "fusion/core/fields.hpp"
#include "sim/world/look.hpp"

namespace fuseloop {

void describe_plain_look(Fields& fields, Look& look);
/// Returns the poster's width.
double describe_poster_face(Fields& fields, Look& look);

}  // namespace fuseloop
