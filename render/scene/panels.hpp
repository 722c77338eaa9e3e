// What is shown beside the map.
#pragma once

#include "render/scene/plot.hpp"
#include "sim/trace/run_source.hpp"

namespace fuseloop {

Ink ink_of(const Mark& event);

/// The frame in its own proportions, with the tracked box. Draws nothing before the first frame.
void draw_camera(Canvas& canvas, const Box& box, const History& history, const Moment& moment);

/// The five curves of Murphy, Hawkins and Schoppers' Figs. 3 to 6, over `span` and up to `now`.
void draw_belief(Canvas& canvas, Box box, const History& history, std::pair<Time, Time> span,
                 Time now);

/// The estimate less the truth in x, y and heading, each within its three standard deviations.
void draw_errors(Canvas& canvas, Box box, const History& history);

}  // namespace fuseloop
