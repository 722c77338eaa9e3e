#include "sim/scenario/landmark_layout.hpp"

#include <fmt/format.h>

#include "sim/scenario/scatter.hpp"

namespace fuseloop {
namespace {

constexpr double kMostLandmarks = 1e6;
constexpr double kMostDecoys = 1e4;

}  // namespace

bool PointSet::describe(Fields& fields, double most) {
  fields.either({"count", "points", "file"});
  fields.integer("count", count, unitless(0, most), "How many to draw from the seed.",
                 Presence::optional);
  fields.points("points", points, 1, "Their places, in place of `count`.", Presence::optional);
  const bool from_file = fields.points_file("file", points, "Their places, in place of `count`.");
  if (static_cast<double>(points.size()) > most) {
    fields.reject(from_file ? "file" : "points", fmt::format("may have at most {} points", most));
  }
  return count > 0;
}

std::vector<Vec2> PointSet::draw(RandomStream& random) const {
  std::vector<Vec2> drawn = points;
  for (std::size_t i = 0; i < count; ++i) {
    drawn.push_back(draw_within(area, random));
  }
  return drawn;
}

void LandmarkLayout::describe(Fields& fields, const std::optional<Box>& arena) {
  fields.optional_table(
      "landmarks", "Points that the robot has on its map. They are not solid.", [&](Fields& own) {
        const bool drawn = landmarks_.describe(own, kMostLandmarks);
        landmarks_.area = describe_area(own, "Where they are drawn. Without it, the arena.",
                                        drawn ? arena : Box{});
      });
  double decoys = 0;
  fields.named_tables(
      "decoys", "Points that look like landmarks, and are not on the map.",
      [&](const std::string& name, Fields& own) {
        DecoyGroup& group = decoys_.emplace_back(DecoyGroup{name});
        const bool drawn = group.places.describe(own, kMostDecoys);
        decoys += static_cast<double>(group.places.count + group.places.points.size());
        if (decoys > kMostDecoys) {
          own.reject("count",
                     fmt::format("all groups together may have at most {} decoys", kMostDecoys));
        }
        own.real(
            "speed", group.speed, {0, 100, "m/s"},
            "Each moves straight, in a direction drawn from the seed, and rebounds in `area`.");
        group.places.area =
            describe_area(own, "Where they are drawn, and move. Without it, the arena.",
                          drawn || group.speed > 0 ? arena : Box{});
        const auto inside = [&](Vec2 point) { return group.places.area.contains(point); };
        if (group.speed > 0 && !std::ranges::all_of(group.places.points, inside)) {
          own.reject("speed", "needs all of the points to start within the area");
        }
      });
}

std::vector<Vec2> LandmarkLayout::landmarks(std::uint64_t seed) const {
  RandomStream random(seed, "landmarks");
  return landmarks_.draw(random);
}

std::vector<Decoy> LandmarkLayout::decoys(std::uint64_t seed) const {
  std::vector<Decoy> all;
  for (const auto& [name, places, speed] : decoys_) {
    RandomStream random(seed, "decoys." + name);
    for (const Vec2 start : places.draw(random)) {
      all.push_back({start, speed * direction(random.uniform(-kPi, kPi)), places.area});
    }
  }
  return all;
}

}  // namespace fuseloop
