// The [landmarks] table, and the [decoys.NAME] that look the same but are not on the map.
#pragma once

#include "fusion/core/random.hpp"
#include "sim/world/decoy.hpp"

namespace fuseloop {

/// Points that are listed, read from a file, or drawn anew for each seed.
struct PointSet {
  std::vector<Vec2> points;
  std::size_t count = 0;
  Box area;

  /// Returns whether they are drawn, and so need an area.
  bool describe(Fields& fields, double most);
  std::vector<Vec2> draw(RandomStream& random) const;
};

class LandmarkLayout {
 public:
  /// Declares both kinds of table at the top of a scenario.
  void describe(Fields& fields, const std::optional<Box>& arena);

  std::vector<Vec2> landmarks(std::uint64_t seed) const;
  std::vector<Decoy> decoys(std::uint64_t seed) const;

 private:
  struct DecoyGroup {
    std::string name;
    PointSet places{};
    double speed = 0;
  };

  PointSet landmarks_;
  std::vector<DecoyGroup> decoys_;
};

}  // namespace fuseloop
