// The renderer's passes over pixels. They use whole numbers alone, and so each instruction set
// gives the same image.
#pragma once

#include <span>

#include "fusion/core/image.hpp"

namespace fuseloop {

/// Part of one column, from `top` up to `bottom`.
struct Stroke {
  int column = 0;
  int top = 0;
  int bottom = 0;
  Colour colour{};
};

/// Copies `backdrop`, which is one column wide, into every column, and paints the strokes in order.
void paint(const Image& backdrop, std::span<const Stroke> strokes, Image& canvas);

/// Makes each pixel the mean of its four corners, which have a column and a row more, and adds
/// noise. That of column x is read from `noise` at starts[x], and must extend to Plane::kPadding
/// beyond the column.
void develop(const Plane& corners, std::span<const std::int8_t> noise,
             std::span<const std::uint16_t> starts, Plane& pixels);

}  // namespace fuseloop
