#include "sim/world/grey_image.hpp"

#include <limits>

#include <fmt/format.h>

namespace fuseloop {
namespace {

template <typename Sample>
GreyImage average_colours(std::span<const Sample> samples, const SampleLayout& layout) {
  const bool coloured = layout.channels >= 3;
  const bool has_alpha = layout.channels % 2 == 0;
  // The sum of the colours keeps their mean exact, where it fits in a level.
  const bool summed = coloured && 3 * layout.maximum <= std::numeric_limits<std::uint16_t>::max();
  const std::size_t pixels = layout.width * layout.height;
  GreyImage image{layout.width, layout.height,
                  static_cast<std::uint16_t>(summed ? 3 * layout.maximum : layout.maximum),
                  std::vector<std::uint16_t>(pixels), std::vector<bool>(has_alpha ? pixels : 0)};
  for (std::size_t index = 0; index < pixels; ++index) {
    const auto pixel = samples.subspan(index * layout.channels, layout.channels);
    const int sum = coloured ? pixel[0] + pixel[1] + pixel[2] : pixel[0];
    image.levels[index] = static_cast<std::uint16_t>(coloured && !summed ? (sum + 1) / 3 : sum);
    if (has_alpha) {
      image.transparent[index] = pixel.back() < layout.maximum;
    }
  }
  return image;
}

}  // namespace

void require_image_size(std::uint32_t width, std::uint32_t height) {
  const std::uint64_t pixels = std::uint64_t{width} * height;
  if (pixels == 0 || pixels > kMaxImagePixels) {
    throw ImageFault(
        fmt::format("has {} x {} pixels; a map needs at least one, and at most {} million", width,
                    height, kMaxImagePixels / 1'000'000));
  }
}

GreyImage to_grey_image(std::span<const std::uint8_t> samples, const SampleLayout& layout) {
  return average_colours(samples, layout);
}

GreyImage to_grey_image(std::span<const std::uint16_t> samples, const SampleLayout& layout) {
  return average_colours(samples, layout);
}

}  // namespace fuseloop
