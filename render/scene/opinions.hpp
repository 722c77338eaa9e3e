// The experts' opinions on the commands (V, Phi). Left on the canvas is steering to the left, and
// up is forwards. A dark command is one that the expert rejects.
#pragma once

#include "render/scene/canvas.hpp"
#include "sim/trace/run_source.hpp"

namespace fuseloop {

/// Each expert's own, without the product. Empty if the avoidance has no experts.
std::vector<Grid> opinions_of(const Moment& moment);
/// The first, that times the second, and so on, as in the paper's Table II.
std::vector<Grid> running_products(std::vector<Grid> opinions);

/// Small pictures, row after row.
void draw_opinions(Canvas& canvas, const Box& box, const std::vector<Grid>& opinions,
                   std::size_t columns);
/// With axes, and the desired and the chosen command.
void draw_product(Canvas& canvas, Box box, const History& history, const Moment& moment);

}  // namespace fuseloop
