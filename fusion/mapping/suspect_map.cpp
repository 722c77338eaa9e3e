#include "fusion/mapping/suspect_map.hpp"

#include <bit>

namespace fuseloop {
namespace {

constexpr std::ptrdiff_t kMostTraces = 20'000;
/// An arc is certain once no more than this many car widths of it are left.
constexpr double kCertainLength = 0.3;

void for_each_point(PointMask points, auto visit) {
  for (; points != 0; points &= points - 1) {
    visit(static_cast<std::size_t>(std::countr_zero(points)));
  }
}

}  // namespace

void SuspectMap::Trace::keep(PointMask points) {
  alive = points;
  bounds = {};
  for_each_point(alive, [&](std::size_t i) { bounds = bounds.joined(arc.points.at(i)); });
}

SuspectMap::SuspectMap(const RobotSpec& robot)
    : width_(robot.car.width),
      sight_limit_(std::max(3.5 * width_ / robot.rangers.sector_angle(),
                            2 * robot.car.reach() +
                                std::min(robot.car.turning_radius(), 10 * robot.car.length) +
                                robot.car.braking_distance(robot.car.max_speed))) {}

void SuspectMap::update(const Situation& situation) {
  for (const PlacedScan& placed : situation.new_scans) {
    add_scan(placed, *situation.memory);
  }
}

void SuspectMap::add_scan(const PlacedScan& placed, const SightMemory& memory) {
  const SectorGeometry& geometry = memory.geometry();
  geometry.make_sight(placed, sight_);
  const std::array<const Sight*, 1> sights{&sight_};
  const double tolerance = geometry.range_doubt() + memory.options().margin;

  forget_surplus();
  traces_.reserve(
      std::bit_ceil(traces_.size() + placed.scan.ranges.size()));  // nearby_ points here.
  nearby_.clear();
  for (Trace& trace : traces_) {
    if (trace.bounds.squared_distance(sight_.odom_from_sensor.origin) < square(sight_limit_)) {
      const auto radius = static_cast<float>(trace.arc.spacing / 2);
      const PointMask left =
          find_unseen(trace.arc.points, trace.alive, radius, geometry.rays(), sights);
      if (left != trace.alive) {
        trace.keep(left);
      }
      nearby_.push_back(&trace);
    }
  }

  for (std::size_t sector = 0; sector < placed.scan.ranges.size(); ++sector) {
    const double range = placed.scan.ranges[sector];
    if (geometry.is_echo(range) && range < sight_limit_) {
      Trace trace{.arc = geometry.arc(sight_, sector, range), .bounds = {}};
      trace.keep(memory.unrefuted(trace.arc));
      if (trace.alive != 0 && !memory.movers().shows_mover(sector) &&
          !is_explained(trace, tolerance)) {
        traces_.push_back(trace);
      }
    }
  }
}

// Drops the arcs of which nothing is left, and the oldest if there are too many.
void SuspectMap::forget_surplus() {
  auto surplus = std::ranges::count(traces_, false, &Trace::from_prior) - kMostTraces;
  std::erase_if(traces_, [&](const Trace& trace) {
    return trace.alive == 0 || (!trace.from_prior && surplus-- > 0);
  });
}

// A reading adds nothing if all that is left of an earlier one lies on its arc: that is its
// obstacle.
bool SuspectMap::is_explained(const Trace& trace, double tolerance) const {
  const double reach = tolerance + trace.arc.spacing / 2;
  const Box around = trace.bounds.grown(reach);
  const Vec2 apex = trace.arc.points.origin;
  const double range = norm(trace.arc.points.at(0) - apex);
  return std::ranges::any_of(nearby_, [&](const Trace* known) {
    if (known->alive == 0 || known->from_prior || !around.contains(known->bounds.low) ||
        !around.contains(known->bounds.high)) {
      return false;
    }
    bool on_arc = true;
    for_each_point(known->alive, [&](std::size_t i) {
      on_arc = on_arc && std::abs(norm(known->arc.points.at(i) - apex) - range) <= reach;
    });
    return on_arc;
  });
}

double SuspectMap::weight(const Trace& trace) const {
  const double length = std::popcount(trace.alive) * trace.arc.spacing;
  return trace.from_prior ? 1 : std::min(kCertainLength * width_ / length, 1.0);
}

void SuspectMap::set_prior(std::span<const Segment> walls, const Pose& odom_from_world) {
  std::erase_if(traces_, [](const Trace& trace) { return trace.from_prior; });
  const Transform placement(odom_from_world);
  const double spacing = width_ / 5;
  std::vector<Vec2> points;
  for (const auto& [from, to] : walls) {
    const int count = 1 + static_cast<int>(norm(to - from) / spacing);
    for (int i = 0; i < count; ++i) {
      const Vec2 point = placement * (from + (i + 0.5) / count * (to - from));
      if (points.empty() || norm(point - points.back()) > spacing / 2) {
        points.push_back(point);
      }
    }
  }
  for (std::size_t first = 0; first < points.size(); first += PointBlock::kSize) {
    const std::size_t count = std::min(PointBlock::kSize, points.size() - first);
    Trace& trace = traces_.emplace_back();
    trace.from_prior = true;
    trace.arc.points.origin = points[first];
    for (std::size_t i = 0; i < count; ++i) {
      trace.arc.points.set(i, points[first + i]);
    }
    trace.keep((1U << count) - 1);
  }
}

std::vector<Suspect> SuspectMap::suspects(const Box& area) const {
  std::vector<Suspect> found;
  const auto add = [&](Vec2 at, double certainty) {
    if (area.contains(at)) {
      found.push_back({at, certainty});
    }
  };
  for (const Trace& trace : traces_) {
    if (trace.bounds.overlaps(area)) {
      const double certainty = weight(trace);
      for_each_point(trace.alive, [&](std::size_t i) { add(trace.arc.points.at(i), certainty); });
    }
  }
  for (const Vec2 block : blocks_) {
    add(block, 1);
  }
  return found;
}

Box SuspectMap::bounds() const {
  Box all;
  for (const Trace& trace : traces_) {
    all = all.joined(trace.bounds);
  }
  return all;
}

}  // namespace fuseloop
