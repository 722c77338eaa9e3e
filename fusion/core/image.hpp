// Colour images. Column 0 is on the left and row 0 at the top.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace fuseloop {

/// Red, green and blue.
using Colour = std::array<std::uint8_t, 3>;

/// The pixels from `left` and `top` up to, but without, `right` and `bottom`.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  friend bool operator==(PixelBox, PixelBox) = default;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
};

/// One byte a pixel, column after column, since all that the camera sees stands upright. A vector
/// of up to kPadding bytes may start at any pixel; what lies below a column means nothing.
class Plane {
 public:
  static constexpr int kPadding = 64;

  Plane() = default;
  Plane(int width, int height)
      : width_(width),
        height_(height),
        stride_((std::ptrdiff_t{height} + kPadding - 1) / kPadding * kPadding),
        bytes_(static_cast<std::size_t>(width * stride_ + kPadding)) {}

  int width() const { return width_; }
  int height() const { return height_; }
  std::uint8_t* column(int x) { return bytes_.data() + x * stride_; }
  const std::uint8_t* column(int x) const { return bytes_.data() + x * stride_; }

 private:
  int width_ = 0;
  int height_ = 0;
  std::ptrdiff_t stride_ = 0;
  std::vector<std::uint8_t> bytes_;
};

struct Image {
  std::array<Plane, 3> channels;

  Image() = default;
  Image(int width, int height)
      : channels{Plane(width, height), Plane(width, height), Plane(width, height)} {}

  int width() const { return channels[0].width(); }
  int height() const { return channels[0].height(); }
  Colour at(int x, int y) const {
    return {channels[0].column(x)[y], channels[1].column(x)[y], channels[2].column(x)[y]};
  }
};

}  // namespace fuseloop
