// The car as a dynamic Box2D body, among copies of the obstacles that it could soon touch.
//
// Box2D works in floats and slows down with every fixture. So its world is only the car's
// surroundings, in a frame that is laid on the car again every few metres. Neither the size of the
// world nor the distance from its origin then matters.
#pragma once

#include <memory>

#include "sim/world/world.hpp"

class b2Body;
class b2World;

namespace fuseloop {

class Chassis {
 public:
  Chassis(const Box& footprint, Time step);
  ~Chassis();

  /// Puts the car at `pose` among all that is within `reach` of its body.
  void place(const Pose& pose, const World& world, Time now, double reach);

  struct Step {
    double speed = 0;  ///< Forwards, as contacts left it.
    double distance = 0;
    double turn = 0;
    bool deflected = false;  ///< A contact changed the motion.
  };

  /// One step that ends at `now`, on tyres that roll without slipping.
  Step roll(double speed, double yaw_rate, const World& world, Time now);

  Pose pose() const;

 private:
  struct Neighbour {
    std::uint32_t world_body;
    b2Body* body;
    Pose body_from_copy;
  };

  b2Body& neighbour(std::uint32_t world_body, const World& world, Time now);
  void steer_neighbours(const World& world, Time now);

  Box footprint_;
  double step_;
  std::unique_ptr<b2World> world_;
  b2Body* car_;
  std::vector<Neighbour> neighbours_;
  Pose anchor_;  // Box2D's frame, in the world.
  Transform world_from_anchor_;
};

}  // namespace fuseloop
