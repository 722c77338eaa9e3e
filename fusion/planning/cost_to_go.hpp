// The cheapest way to the goal for a disc that can move in any direction. It is an A* search from
// the goal towards the car that resumes whenever it is asked about a cell that it has not settled.
//
// The map changes only around the car, and no cell's way leads through a dearer cell. So a change
// takes back only what is dearer than the cheapest cell that it touches, and the rest is kept.
#pragma once

#include "fusion/planning/cost_map.hpp"

namespace fuseloop {

class CostToGo {
 public:
  /// Any place within `tolerance` of the goal will do, though its middle is best. A goal outside
  /// the map is reached over open ground from the map's edge.
  CostToGo(CostMap map, Vec2 goal, double tolerance, Vec2 car);

  /// Follows a change of the suspects inside a box, and a move of the car.
  void update(const SuspectSource& source, const Box& changed, Vec2 car);

  const CostMap& map() const { return map_; }
  /// Infinite if there is no way.
  double at(Vec2 point);
  /// Where that way has led after about `length`.
  Vec2 follow(Vec2 from, double length);

 private:
  struct Place {
    int column;
    int row;
  };
  struct Seed {
    Place place;
    float cost;
  };
  enum class State : std::uint8_t { unreached, open, settled };

  void seed_edges(Vec2 goal);
  void offer_seeds();
  void offer(Place place, float cost);
  void enqueue(Place place);
  float settle(Place place);
  void expand(Place place);
  void reconsider(Place place);
  std::vector<Place> take_back(float from_cost);
  std::size_t index(Place place) const { return map_.frame().index(place.column, place.row); }
  Place place_of(std::uint32_t index) const;

  CostMap map_;
  Vec2 car_;
  std::vector<Seed> seeds_;
  std::vector<float> costs_;
  std::vector<State> states_;
  std::vector<std::uint32_t> reached_;  // The cells that are open or settled.
  std::vector<std::uint64_t> open_;     // A heap of priorities, each with its cell in the low half.
};

}  // namespace fuseloop
