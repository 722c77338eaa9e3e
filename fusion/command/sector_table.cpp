#include "fusion/command/sector_table.hpp"

#include "fusion/command/swept_travel.hpp"
#include "fusion/core/fields.hpp"
#include "fusion/core/memo.hpp"

namespace fuseloop {
namespace {

/// How far a ray from `from` runs inside `box`, if it starts there.
double exit_distance(const Box& box, Vec2 from, Vec2 along) {
  if (!box.contains(from)) {
    return 0;
  }
  const auto to_side = [](double low, double high, double step) {
    return step == 0 ? kInfinity : std::max(low / step, high / step);
  };
  return std::min(to_side(box.low.x - from.x, box.high.x - from.x, along.x),
                  to_side(box.low.y - from.y, box.high.y - from.y, along.y));
}

class ArcTracer {
 public:
  explicit ArcTracer(const SectorTable::Layout& layout)
      : layout_(layout), body_(layout.car.footprint()) {
    std::ranges::transform(CommandGrid(layout.car).steerings, curvatures_.begin(),
                           [&](double steering) { return layout.car.curvature(steering); });
  }

  FreeTravel trace(std::size_t sector, double range) const {
    FreeTravel free;
    free.forward.fill(static_cast<float>(layout_.horizon));
    free.reverse = free.forward;
    for (const Vec2 point : arc_points(sector, range)) {
      limit_by(point, free);
    }
    return free;
  }

 private:
  /// Close enough together that the car cannot pass between them, and none inside the body.
  std::vector<Vec2> arc_points(std::size_t sector, double range) const {
    constexpr double kTouching = 1e-3;
    const RangerSpec& rangers = layout_.rangers;
    const double arc_length = std::max(range, layout_.car.length) * rangers.sector_angle();
    const int gaps = static_cast<int>(std::min(1 + 4 * arc_length / layout_.car.width, 256.0));

    const Pose& mount = rangers.robot_from_sensor;
    std::vector<Vec2> points;
    for (int i = 0; i <= gaps; ++i) {
      const double position = static_cast<double>(sector) + static_cast<double>(i) / gaps;
      const Vec2 ray = direction(mount.heading + rangers.bearing(position));
      const double outside = exit_distance(body_, mount.position, ray) + kTouching;
      points.push_back(mount.position + std::max(range, outside) * ray);
    }
    return points;
  }

  void limit_by(Vec2 point, FreeTravel& free) const {
    // An obstacle that is already within the margin may come no closer, but may be left behind.
    const double gap = std::max({body_.low.x - point.x, point.x - body_.high.x,
                                 body_.low.y - point.y, point.y - body_.high.y});
    if (gap <= 0) {
      return;
    }
    const Box padded = body_.grown(std::min(layout_.margin, 0.8 * gap));
    const auto lower = [](float& limit, double travel) {
      limit = static_cast<float>(std::min(static_cast<double>(limit), travel));
    };
    for (std::size_t i = 0; i < kSteeringCount; ++i) {
      lower(free.forward[i], travel_until(padded, curvatures_[i], point));
      lower(free.reverse[i], reverse_travel_until(padded, curvatures_[i], point));
    }
  }

  SectorTable::Layout layout_;
  Box body_;
  std::array<double, kSteeringCount> curvatures_{};
};

FreeTravel worse_of(const FreeTravel& a, const FreeTravel& b) {
  FreeTravel worse;
  for (std::size_t i = 0; i < a.forward.size(); ++i) {
    worse.forward[i] = std::min(a.forward[i], b.forward[i]);
    worse.reverse[i] = std::min(a.reverse[i], b.reverse[i]);
  }
  return worse;
}

}  // namespace

SectorTable::SectorTable(const Layout& layout)
    : reach_(std::min(layout.rangers.max_range,
                      layout.horizon + layout.car.reach() + 2 * layout.margin +
                          norm(layout.rangers.robot_from_sensor.position))) {
  const ArcTracer tracer(layout);
  bins_.reserve(layout.rangers.sectors * kBins);
  for (std::size_t sector = 0; sector < layout.rangers.sectors; ++sector) {
    FreeTravel near_end = tracer.trace(sector, 0);
    for (std::size_t bin = 1; bin < kBins; ++bin) {
      const double share = static_cast<double>(bin) / (kBins - 1);
      const FreeTravel far_end = tracer.trace(sector, reach_ * square(share));
      bins_.push_back(worse_of(near_end, far_end));
      near_end = far_end;
    }
    bins_.push_back(near_end);
  }
}

const FreeTravel& SectorTable::free_travel(std::size_t sector, double range) const {
  const double share = range > 0 ? std::sqrt(std::min(range / reach_, 1.0)) : 0.0;
  return bins_[sector * kBins + static_cast<std::size_t>(share * (kBins - 1))];
}

void describe_margin(Fields& fields, double& margin, const RobotSpec& robot) {
  margin = 0.05 * robot.car.width + 2 * robot.rangers.noise;
  fields.real("margin", margin, metres(0, 100),
              "Kept clear between the body and a sector's arc. The default grows with `width` and "
              "the rangers' noise.");
}

std::shared_ptr<const SectorTable> shared_sector_table(const RobotSpec& robot, double margin,
                                                       double headway) {
  const CarSpec& car = robot.car;
  const double oldest_scan =
      to_seconds(robot.rangers.latency + car.command_latency) + 2 / robot.rangers.rate;
  const double lock_to_lock = 2 * car.max_steering / car.max_steering_rate;
  const double lead_time = oldest_scan + robot.control_period() + lock_to_lock + headway;
  const SectorTable::Layout layout{
      .car = car,
      .rangers = robot.rangers,
      .margin = margin,
      .horizon = car.max_speed * lead_time + car.braking_distance(car.max_speed)};

  static thread_local Memo<SectorTable::Layout, SectorTable> tables;
  return tables.get(layout, [&] { return SectorTable(layout); });
}

}  // namespace fuseloop
