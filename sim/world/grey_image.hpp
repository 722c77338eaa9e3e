// An image reduced to what a map needs: brightness, and whether a pixel is opaque.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

namespace fuseloop {

/// A problem in the bytes of an image. read_map_image adds the file's name.
struct ImageFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr std::uint64_t kMaxImagePixels = 400'000'000;

/// Throws ImageFault for an image that is empty or past the limit.
void require_image_size(std::uint32_t width, std::uint32_t height);

struct GreyImage {
  std::size_t width = 0;
  std::size_t height = 0;
  std::uint16_t white = 0;            ///< The level of white; black is 0.
  std::vector<std::uint16_t> levels;  ///< The mean of the colour channels, from the top row down.
  std::vector<bool> transparent;      ///< Even slightly. Empty without an alpha channel.
};

struct SampleLayout {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t channels = 1;  ///< Grey or RGB, and alpha if the number is even.
  std::uint16_t maximum = 0;
};

GreyImage to_grey_image(std::span<const std::uint8_t> samples, const SampleLayout& layout);
GreyImage to_grey_image(std::span<const std::uint16_t> samples, const SampleLayout& layout);

}  // namespace fuseloop
