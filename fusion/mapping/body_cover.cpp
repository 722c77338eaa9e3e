#include "fusion/mapping/body_cover.hpp"

namespace fuseloop {

BodyCover::BodyCover(const Box& body) {
  // Each disc holds a square, and the squares line the outline.
  const double side = std::min(body.size().x, body.size().y) / 4;
  inner = body.grown(-side / 2);
  radius = side / std::numbers::sqrt2;
  step = side / 2;

  const auto corners = inner.corners();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
    const int count = static_cast<int>(std::ceil(norm(edge) / side - 1e-9));
    for (int k = 0; k < count; ++k) {
      centres.push_back(corners[i] + static_cast<double>(k) / count * edge);
    }
  }
}

}  // namespace fuseloop
