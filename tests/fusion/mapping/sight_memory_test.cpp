#include "fusion/mapping/sight_memory.hpp"

#include "tests/support/property.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

/// The naive twin of the scan kernel: whether one point is inside a scan's empty wedges.
bool is_shown_free(const RangerSpec& rangers, const PlacedScan& placed, Vec2 point) {
  const Vec2 local = Transform(placed.odom_from_robot * rangers.robot_from_sensor).to_local(point);
  const double position = (angle_of(local) + rangers.fov / 2) / rangers.sector_angle();
  return position >= 0 && position < static_cast<double>(rangers.sectors) &&
         norm(local) < placed.scan.ranges[static_cast<std::size_t>(position)];
}

bool is_disc_shown_free(const RangerSpec& rangers, const PlacedScan& placed, Vec2 centre,
                        double radius) {
  for (int i = 0; i < 64; ++i) {
    if (!is_shown_free(rangers, placed,
                       centre + (i < 48 ? radius : radius / 2) * direction(i * 2.4))) {
      return false;
    }
  }
  return true;
}

RangerSpec any_rangers() {
  RangerSpec rangers;
  rangers.noise = 0;
  rangers.sectors = static_cast<std::size_t>(any_integer(1, 12));
  rangers.fov = std::min(any_real(1, 8), 2 * kPi);
  rangers.robot_from_sensor = {{any_real(-1, 1), any_real(-1, 1)}, any_real(-3, 3)};
  return rangers;
}

constexpr Vec2 kFarPlace{5e5, 7};

PlacedScan any_scan(const RangerSpec& rangers) {
  PlacedScan placed{{}, {kFarPlace + Vec2{any_real(-1, 1), any_real(-1, 1)}, any_real(-3, 3)}};
  for (std::size_t sector = 0; sector < rangers.sectors; ++sector) {
    placed.scan.ranges.push_back(any_integer(0, 9) == 0 ? kUndefined : any_real(1, 6));
  }
  return placed;
}

PointBlock any_block() {
  PointBlock block;
  block.origin = kFarPlace;
  for (std::size_t i = 0; i < PointBlock::kSize; ++i) {
    block.set(i, block.origin + Vec2{any_real(-4, 4), any_real(-4, 4)});
  }
  return block;
}

TEST_CASE("the sight kernel agrees with a naive twin, bit for bit on every target") {
  for_all(100, [] {
    const RangerSpec rangers = any_rangers();
    const PlacedScan placed = any_scan(rangers);
    const SectorGeometry geometry(rangers);
    FreeSpaceScan free;
    geometry.free_space_of(placed, free);
    const PointBlock block = any_block();

    const auto ask = [&] {
      return find_unseen(block, PointBlock::kAll, 0.1F, geometry.rays(),
                         std::array<const FreeSpaceScan*, 1>{&free});
    };
    const PointMask unseen = ask();
    for (std::size_t i = 0; i < PointBlock::kSize; ++i) {
      // It never vouches wrongly, and is too careful only near the tip of a shadow.
      const bool vouched = (unseen >> i & 1) == 0;
      const bool at_sensor = norm(block.at(i) - free.odom_from_sensor.origin) < 3;
      RC_ASSERT(!vouched || is_disc_shown_free(rangers, placed, block.at(i), 0.099));
      RC_ASSERT(vouched || at_sensor || !is_disc_shown_free(rangers, placed, block.at(i), 0.2));
    }
    for_each_vector_target([&] { CHECK(ask() == unseen); });
  });
}

TEST_CASE("a table of sights holds what its sights hold one by one") {
  FreeSpaceTable table;  // What one case leaves in it must not count in the next.
  for_all(100, [&] {
    const RangerSpec rangers = any_rangers();
    const SectorGeometry geometry(rangers);
    std::vector<FreeSpaceScan> scans(static_cast<std::size_t>(any_integer(0, 40)));
    std::vector<const FreeSpaceScan*> listed;
    for (FreeSpaceScan& free : scans) {
      geometry.free_space_of(any_scan(rangers), free);
      free.doubt = static_cast<float>(any_real(0, 1));
      listed.push_back(&free);
    }
    table.fill(listed);
    const PointBlock block = any_block();
    const PointMask unseen = find_unseen(block, PointBlock::kAll, 0.1F, geometry.rays(), listed);
    const PointMask seen = PointBlock::kAll & ~unseen;
    const PointMask one_more = seen | 1U << any_integer(0, PointBlock::kSize - 1);
    for_each_vector_target([&] {
      CHECK(are_all_seen(block, seen, 0.1F, geometry.rays(), table));
      CHECK(are_all_seen(block, one_more, 0.1F, geometry.rays(), table) == (one_more == seen));
    });
  });
}

TEST_CASE("each wedge stops short of the nearest point in it, on every target") {
  for_all(100, [] {
    RangerSpec rangers = any_rangers();
    rangers.sectors += 1;  // So that each is one wedge.
    const SectorGeometry geometry(rangers);
    FreeSpaceScan free;
    geometry.free_space_of(any_scan(rangers), free);
    const PointBlock block = any_block();

    std::vector<double> expected(free.depths.begin(), free.depths.end());
    for (std::size_t i = 0; i < PointBlock::kSize; ++i) {
      const Vec2 local = free.odom_from_sensor.to_local(block.at(i));
      if (const double angle = angle_of(local) + rangers.fov / 2;
          angle > 0 && angle < rangers.fov) {
        double& depth = expected[static_cast<std::size_t>(angle / rangers.sector_angle())];
        depth = std::min(depth, norm(local) - 0.25);
      }
    }
    const auto cut = [&] {
      FreeSpaceScan copy = free;
      stop_short_of(block, 0.25F, geometry.rays(), copy);
      return copy.depths;
    };
    const std::vector<float> depths = cut();
    RC_ASSERT(std::ranges::equal(depths, expected, [](double depth, double wanted) {
      return depth == wanted || std::abs(depth - wanted) < 1e-5;
    }));
    for_each_vector_target([&] { CHECK(cut() == depths); });
  });
}

TEST_CASE("the discs of a body cover hold its whole outline") {
  for_all(100, [] {
    const Box body{{-any_real(0, 1), -0.3}, {any_real(0.1, 3), any_real(0, 1)}};
    const BodyCover cover(body);
    const auto corners = body.corners();
    const auto side = static_cast<std::size_t>(any_integer(0, 3));
    const double share = std::clamp(any_real(-0.1, 1), 0.0, 1.0);
    const Vec2 point = corners[side] + share * (corners[(side + 1) % 4] - corners[side]);
    RC_ASSERT(std::ranges::any_of(
        cover.centres, [&](Vec2 centre) { return norm(centre - point) <= cover.radius + 1e-9; }));
  });
}

/// A car that is carried along the x axis, and is shown whatever the test likes.
class CarriedCar {
 public:
  explicit CarriedCar(double distance_noise = 0)
      : memory_({.margin = 0.01}, robot(distance_noise)) {}

  void see(double x, std::vector<double> ranges) {
    now_ += std::chrono::milliseconds(100);
    const std::array scans{PlacedScan{{now_, std::move(ranges)}, {{x, 0}, 0}}};
    Situation situation;
    situation.now = now_;
    situation.car.pose = scans[0].odom_from_robot;
    situation.scan = scans.data();
    situation.new_scans = scans;
    memory_.update(situation);
    x_ = x;
  }
  void drive(double to, double range) {
    const double from = x_;
    for (int i = 0; i <= 50; ++i) {
      see(from + (to - from) * i / 50, std::vector<double>(8, range));
    }
  }
  bool can_go(double length, double curvature = 0) const {
    std::vector<Transform> path{{{x_, 0}, {1, 0}}};
    extend_by_arc(path, length, curvature, 60);
    return memory_.holds(path);
  }

 private:
  static RobotSpec robot(double distance_noise) {
    RobotSpec spec;
    spec.rangers.robot_from_sensor.position = spec.car.footprint().centre();
    spec.odometry.distance_noise = distance_noise;
    return spec;
  }

  SightMemory memory_;
  Time now_{};
  double x_ = 0;
};

TEST_CASE("at the start, only what is ahead and in view is free") {
  CarriedCar car;
  car.see(0, std::vector<double>(8, 4));
  CHECK(car.can_go(2.5));
  CHECK_FALSE(car.can_go(3.1));
  CHECK_FALSE(car.can_go(-0.05));
  CHECK_FALSE(car.can_go(1, 0.4));
}

TEST_CASE("a sector with no reading shows nothing free") {
  CarriedCar car;
  car.see(0, {10, 10, 10, kUndefined, 10, 10, 10, 10});
  CHECK_FALSE(car.can_go(0.1));
}

TEST_CASE("the car may reverse over ground that it has seen, until drift has eaten that up") {
  for (const double distance_noise : {0.01, 2.0}) {
    CarriedCar car(distance_noise);
    car.drive(5, 10);
    CHECK(car.can_go(-2, 0.3) == (distance_noise < 1));
    CHECK_FALSE(car.can_go(-5.5));
    CHECK(car.can_go(2));
  }
}

TEST_CASE("an echo from space that was seen free makes the memory forget that space") {
  CarriedCar car;
  car.drive(2, 10);
  CHECK(car.can_go(4));
  car.see(2, {10, 10, 10, 10, 3, 10, 10, 10});
  CHECK_FALSE(car.can_go(4));
  CHECK(car.can_go(1.5));
  car.see(2, std::vector<double>(8, 10));
  CHECK(car.can_go(4));
}

}  // namespace
}  // namespace fuseloop::test
