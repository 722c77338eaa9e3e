#include "sim/camera/renderer.hpp"

namespace fuseloop {
namespace {

constexpr double kNearPlane = 1e-3;

/// The least whole number at or above `value`, within 0 and `most`.
int ceiling_within(double value, int most) {
  value = std::clamp(value, 0.0, static_cast<double>(most));
  const int whole = static_cast<int>(value);
  return whole < value ? whole + 1 : whole;
}

/// The slope at which an end of an edge appears, once the edge is cut off at the near plane.
double slope_of_end(Vec2 end, Vec2 other) {
  if (end.x < kNearPlane) {
    end = end + (kNearPlane - end.x) / (other.x - end.x) * (other - end);
  }
  return end.y / end.x;
}

}  // namespace

Renderer::Renderer(const CameraSpec& spec)
    : spec_(spec),
      focal_length_(spec.focal_length()),
      pixel_size_(1 / focal_length_),
      hits_(static_cast<std::size_t>(spec.columns + 1)),
      backdrop_(1, spec.rows + 1),
      corners_(spec.columns + 1, spec.rows + 1) {}

const Image& Renderer::render(const World& world, const Transform& world_from_camera, Time time,
                              double gain) {
  lighting_ = {gain, spec_.max_range};
  sun_ = unrotate(kSun, world_from_camera.axis);
  const double half_width = slope_of(0) * spec_.max_range;
  world.search(world_from_camera, {{0, -half_width}, {spec_.max_range, half_width}}, time, 0,
               [&](std::uint32_t body, const Piece& piece, double /*gap*/) {
                 const Look& look = world.look_of({body, piece.solid});
                 piece.is_disc() ? add_disc(piece, look) : add_edge(piece, look);
               });

  strokes_.clear();
  for (int column = 0; std::vector<Hit> & hits : hits_) {
    for (const Hit& hit : hits) {
      add_strokes(column, hit);
    }
    hits.clear();
    ++column;
  }
  draw_backdrop();
  paint(backdrop_, strokes_, corners_);
  return corners_;
}

int Renderer::column_from(double slope) const {
  return ceiling_within(spec_.columns / 2.0 - focal_length_ * slope, spec_.columns + 1);
}

int Renderer::row_from(double height, double scale) const {
  return ceiling_within(spec_.rows / 2.0 - scale * (height - spec_.height), spec_.rows + 1);
}

void Renderer::add_edge(const Piece& edge, const Look& look) {
  const Vec2 run = edge.to - edge.from;
  const double moment = cross(edge.from, run);
  if (std::max(edge.from.x, edge.to.x) <= kNearPlane || moment == 0) {
    return;
  }
  const double light = shade(cross(run, sun_) / std::copysign(norm(run), moment));
  const double a = slope_of_end(edge.from, edge.to);
  const double b = slope_of_end(edge.to, edge.from);
  const double scale_per_crossing = focal_length_ / moment;
  const int end = column_from(std::min(a, b));
  for (int column = column_from(std::max(a, b)); column < end; ++column) {
    const Vec2 ray{1, slope_of(column)};
    const double crossing = cross(ray, run);
    const double inverse = 1 / crossing;
    add_hit(column, {moment * inverse, scale_per_crossing * crossing,
                     cross(edge.from, ray) * inverse, light, &look});
  }
}

void Renderer::add_disc(const Piece& disc, const Look& look) {
  const Vec2 centre = disc.from;
  const double tangent_squared = squared_norm(centre) - square(disc.radius);
  int first = 0;
  int end = spec_.columns + 1;
  if (centre.x > disc.radius) {
    const double spread = disc.radius * std::sqrt(tangent_squared);
    const double divisor = square(centre.x) - square(disc.radius);
    first = column_from((centre.x * centre.y + spread) / divisor);
    end = column_from((centre.x * centre.y - spread) / divisor);
  }
  for (int column = first; column < end; ++column) {
    const Vec2 ray{1, slope_of(column)};
    const double discriminant = square(dot(ray, centre)) - squared_norm(ray) * tangent_squared;
    if (discriminant >= 0) {
      const double depth = (dot(ray, centre) - std::sqrt(discriminant)) / squared_norm(ray);
      const double light = shade(dot(depth * ray - centre, sun_) / disc.radius);
      add_hit(column, {depth, focal_length_ / depth, 0, light, &look});
    }
  }
}

void Renderer::add_hit(int column, const Hit& hit) {
  const bool in_range = kNearPlane <= hit.depth && hit.depth <= spec_.max_range;
  if (!in_range) {
    return;
  }
  // What is behind a face whose top appears as high is hidden, since both stand on the ground.
  const auto rise = [&](const Hit& of) { return of.scale * (of.look->height - spec_.height); };
  std::vector<Hit>& hits = hits_[static_cast<std::size_t>(column)];
  auto place = hits.end();
  for (; place != hits.begin() && (place - 1)->depth <= hit.depth; --place) {
    if (rise(*(place - 1)) >= rise(hit)) {
      return;
    }
  }
  hits.insert(place, hit);
}

void Renderer::add_strokes(int column, const Hit& hit) {
  const Look& look = *hit.look;
  const int cell_column =
      std::clamp(static_cast<int>(hit.along * look.columns), 0, look.columns - 1);
  int top = row_from(look.height, hit.scale);
  for (int row = 0; row < look.rows; ++row) {
    const int bottom = row_from(look.height * (look.rows - 1 - row) / look.rows, hit.scale);
    const Colour colour = lighting_.seen(look.colour_of(cell_column, row), hit.light, hit.depth);
    strokes_.push_back({column, top, bottom, colour});
    top = bottom;
  }
}

void Renderer::draw_backdrop() {
  for (int row = 0; row <= spec_.rows; ++row) {
    const double below_horizon = row - spec_.rows / 2.0;
    const double depth =
        below_horizon > 0 ? focal_length_ * spec_.height / below_horizon : kInfinity;
    const Colour colour = lighting_.seen(kGroundColour, 1, depth);
    for (std::size_t channel = 0; channel < colour.size(); ++channel) {
      backdrop_.channels[channel].column(0)[row] = colour[channel];
    }
  }
}

}  // namespace fuseloop
