// The cheapest way to the goal for a disc that can move in any direction. It is an A* search from
// the goal towards the car that resumes whenever it is asked about a cell that it has not settled.
#pragma once

#include <queue>

#include "fusion/planning/cost_map.hpp"

namespace fuseloop {

class CostToGo {
 public:
  /// Any place within `tolerance` of the goal will do, though its middle is best. A goal outside
  /// the map is reached over open ground from the map's edge.
  CostToGo(const CostMap& map, Vec2 goal, double tolerance, Vec2 car);

  /// Infinite if there is no way.
  double at(Vec2 point);
  /// Where that way has led after about `length`.
  Vec2 follow(Vec2 from, double length);

 private:
  struct Open {
    float priority;
    int column;
    int row;

    friend auto operator<=>(const Open&, const Open&) = default;
  };

  void offer(int column, int row, float cost);
  float settle(int column, int row);
  void expand(int column, int row);

  const CostMap& map_;
  Vec2 car_;
  std::vector<float> costs_;
  std::vector<std::uint8_t> settled_;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

}  // namespace fuseloop
