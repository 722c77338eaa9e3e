#include "sim/camera/camera.hpp"

namespace fuseloop {
namespace {

constexpr int kNoiseStartBits = 13;
constexpr int kNoiseStarts = 1 << kNoiseStartBits;

}  // namespace

Camera::Camera(const CameraSpec& spec, std::uint64_t seed, const std::string& name)
    : spec_(spec),
      renderer_(spec),
      flicker_(seed, name + ".flicker"),
      noise_(seed, name + ".noise"),
      noise_table_(static_cast<std::size_t>(kNoiseStarts + spec.rows + Plane::kPadding)),
      noise_starts_(static_cast<std::size_t>(spec.columns)) {
  for (std::int8_t& grain : noise_table_) {
    const double level = std::clamp(255 * spec.noise * noise_.normal(), -127.0, 127.0);
    grain = static_cast<std::int8_t>(std::lrint(level));
  }
}

std::shared_ptr<const Image> Camera::capture(const World& world, const Transform& world_from_camera,
                                             Time time) {
  const double gain = std::max(1 + spec_.flicker * flicker_.normal(), 0.0);
  const Image& corners = renderer_.render(world, world_from_camera, time, gain);
  const std::shared_ptr<Image>& image = spare_image();
  for (std::size_t channel = 0; channel < corners.channels.size(); ++channel) {
    draw_noise_starts();
    develop(corners.channels[channel], noise_table_, noise_starts_, image->channels[channel]);
  }
  return image;
}

// Fresh memory for each frame would cost a large image half of its time, in page faults.
const std::shared_ptr<Image>& Camera::spare_image() {
  std::ranges::rotate(images_, images_.begin() + 1);
  if (images_.back().use_count() != 1) {
    images_.back() = std::make_shared<Image>(spec_.columns, spec_.rows);
  }
  return images_.back();
}

// One uniform number has the bits for four.
void Camera::draw_noise_starts() {
  std::uint64_t bits = 0;
  for (std::size_t x = 0; x < noise_starts_.size(); ++x) {
    bits = x % 4 == 0 ? static_cast<std::uint64_t>(noise_.uniform() * 0x1p52)
                      : bits >> kNoiseStartBits;
    noise_starts_[x] = static_cast<std::uint16_t>(bits % kNoiseStarts);
  }
}

FirstView take_first_view(CameraSpec spec, const Look& look, double width, std::uint64_t seed) {
  const double scale = std::min(spec.columns / width, spec.rows / look.height) / 2;
  const double distance = spec.focal_length() / scale;
  spec.height = look.height / 2;
  spec.max_range = 100 * distance;
  spec.flicker = 0;

  Shapes poster;
  poster.add_wall(std::array{Vec2{distance, width / 2}, Vec2{distance, -width / 2}});
  const World world({{.names = {"poster"},
                      .tree = std::make_shared<const ShapeTree>(std::move(poster)),
                      .looks = {look}}});
  const auto margin = [&](int pixels, double side) {
    return std::min(static_cast<int>(std::ceil((pixels - scale * side) / 2)), pixels / 2 - 1);
  };
  const int left = margin(spec.columns, width);
  const int top = margin(spec.rows, look.height);
  return {*Camera(spec, seed, "first_view").capture(world, {}, Time{}),
          {left, top, spec.columns - left, spec.rows - top},
          {width, look.height}};
}

}  // namespace fuseloop
