#include "fusion/mapping/suspect_map.hpp"

#include <bit>

namespace fuseloop {
namespace {

constexpr std::ptrdiff_t kMostTraces = 20'000;
constexpr std::size_t kMostAddedHere = 500;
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
  geometry.free_space_of(placed, free_);
  const std::array<const FreeSpaceScan*, 1> scans{&free_};
  const double tolerance = geometry.range_doubt() + memory.options().margin;

  const Vec2 sensor = free_.odom_from_sensor.origin;
  if (!neighbourhood_.grown(-1.5 * sight_limit_).contains(sensor) || added_here_ > kMostAddedHere) {
    settle_at(sensor);
  }
  in_sight_.clear();
  for (const std::size_t index : neighbours_) {
    Trace& trace = traces_[index];
    if (trace.bounds.squared_distance(sensor) < square(sight_limit_)) {
      const auto radius = static_cast<float>(trace.arc.spacing / 2);
      const PointMask left =
          find_unseen(trace.arc.points, trace.alive, radius, geometry.rays(), scans);
      if (left != trace.alive) {
        changes_ = changes_.joined(trace.bounds);
        trace.keep(left);
      }
      in_sight_.push_back(index);
    }
  }

  for (std::size_t sector = 0; sector < placed.scan.ranges.size(); ++sector) {
    const double range = placed.scan.ranges[sector];
    if (geometry.is_echo(range) && range < sight_limit_) {
      Trace trace{.arc = geometry.arc(free_, sector, range), .bounds = {}};
      trace.keep(memory.unrefuted(trace.arc));
      if (trace.alive != 0 && !memory.movers().shows_mover(sector) &&
          !is_explained(trace, tolerance)) {
        add(trace);
      }
    }
  }
}

void SuspectMap::add(const Trace& trace) {
  neighbours_.push_back(traces_.size());
  traces_.push_back(trace);
  ++added_here_;
  bounds_ = bounds_.joined(trace.bounds);
  changes_ = changes_.joined(trace.bounds);
}

// Also drops the arcs of which nothing is left, and the oldest if there are too many.
void SuspectMap::settle_at(Vec2 place) {
  auto surplus = std::ranges::count(traces_, false, &Trace::from_prior) - kMostTraces;
  std::erase_if(traces_, [&](const Trace& trace) {
    const bool forgotten = !trace.from_prior && surplus-- > 0;
    changes_ = forgotten ? changes_.joined(trace.bounds) : changes_;
    return forgotten || trace.alive == 0;
  });

  neighbourhood_ = Box{place, place}.grown(2 * sight_limit_);
  neighbours_.clear();
  added_here_ = 0;
  bounds_ = {};
  for (std::size_t index = 0; index < traces_.size(); ++index) {
    bounds_ = bounds_.joined(traces_[index].bounds);
    if (traces_[index].bounds.overlaps(neighbourhood_)) {
      neighbours_.push_back(index);
    }
  }
}

// A reading adds nothing if all that is left of an earlier one lies on its arc: that is its
// obstacle.
bool SuspectMap::is_explained(const Trace& trace, double tolerance) const {
  const double reach = tolerance + trace.arc.spacing / 2;
  const Box around = trace.bounds.grown(reach);
  const Vec2 apex = trace.arc.points.origin;
  const double range = norm(trace.arc.points.at(0) - apex);
  return std::ranges::any_of(in_sight_, [&](std::size_t index) {
    const Trace& known = traces_[index];
    if (known.alive == 0 || known.from_prior || !around.encloses(known.bounds)) {
      return false;
    }
    bool on_arc = true;
    for_each_point(known.alive, [&](std::size_t i) {
      on_arc = on_arc && std::abs(norm(known.arc.points.at(i) - apex) - range) <= reach;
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
  Vec2 last{kInfinity, kInfinity};
  std::size_t filled = 0;
  for (const auto& [from, to] : walls) {
    const int count = 1 + static_cast<int>(norm(to - from) / spacing);
    for (int i = 0; i < count; ++i) {
      const Vec2 point = placement * (from + (i + 0.5) / count * (to - from));
      if (norm(point - last) <= spacing / 2) {
        continue;
      }
      if (filled == PointBlock::kSize || norm(point - last) > width_) {
        traces_.push_back(
            {.arc = {{.origin = point}}, .bounds = {}, .alive = 0, .from_prior = true});
        filled = 0;
      }
      Trace& trace = traces_.back();
      trace.arc.points.set(filled, point);
      trace.bounds = trace.bounds.joined(trace.arc.points.at(filled));
      trace.alive |= 1U << filled++;
      last = point;
    }
  }
  changes_ = changes_.joined(bounds_);
  settle_at(free_.odom_from_sensor.origin);
  changes_ = changes_.joined(bounds_);
}

void SuspectMap::add_block(Vec2 at) {
  blocks_.push_back(at);
  changes_ = changes_.joined(at);
}

void SuspectMap::forget_blocks() {
  for (const Vec2 block : std::exchange(blocks_, {})) {
    changes_ = changes_.joined(block);
  }
}

std::vector<Suspect> SuspectMap::suspects(const Box& area) const {
  std::vector<Suspect> found;
  const auto take = [&](Vec2 at, double certainty) {
    if (area.contains(at)) {
      found.push_back({at, certainty});
    }
  };
  const auto take_trace = [&](const Trace& trace) {
    if (trace.bounds.overlaps(area)) {
      const double certainty = weight(trace);
      for_each_point(trace.alive, [&](std::size_t i) { take(trace.arc.points.at(i), certainty); });
    }
  };
  if (neighbourhood_.encloses(area)) {
    for (const std::size_t index : neighbours_) {
      take_trace(traces_[index]);
    }
  } else {
    std::ranges::for_each(traces_, take_trace);
  }
  for (const Vec2 block : blocks_) {
    take(block, 1);
  }
  return found;
}

}  // namespace fuseloop
