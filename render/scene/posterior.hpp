#pragma once

#include "render/scene/lens.hpp"
#include "sim/trace/run_source.hpp"

namespace fuseloop {

inline constexpr Ink kPosteriorInk{120, 60, 150};

/// Where the last scan alone puts the robot, as in the paper's Table III: the logarithm of the
/// posterior as a shade, and an arrow for the heading at each of its highest peaks.
void draw_posterior(Canvas& canvas, const Lens& lens, const Moment& moment);

}  // namespace fuseloop
