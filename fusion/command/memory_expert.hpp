// An expert with a memory. It allows a command only if the car can follow it for one cycle and then
// brake to a halt, wheels still turning, within space that it has seen free. The last command that
// it allowed therefore always leaves a safe way to stop.
//
// Its opinion is 0 or 1, so it need only be asked about the best command that is left.
#pragma once

#include "fusion/command/command_grid.hpp"
#include "fusion/mapping/sight_memory.hpp"

namespace fuseloop {

class MemoryExpert {
 public:
  explicit MemoryExpert(const RobotSpec& robot) : robot_(robot) {}

  /// The situation must have a memory, which must outlive the questions that follow.
  void consider(const Situation& situation, const Wish& wish);

  bool allows(Command command) const;
  /// Vetoes a refused cell, and those that would take the same way no slower.
  void veto_alike(const CommandGrid& grid, Cell refused, Opinion& product) const;
  /// Its whole opinion, for drawing.
  Opinion opinion(const CommandGrid& grid) const;

 private:
  RobotSpec robot_;
  const SightMemory* memory_ = nullptr;
  Transform odom_from_car_;
  Command wheels_;
  double spare_room_ = 0;
  mutable std::vector<Transform> path_;  // Scratch space.
};

}  // namespace fuseloop
