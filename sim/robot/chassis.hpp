// The car as a dynamic Box2D body, among copies of the obstacles that it could soon touch.
//
// Box2D works in floats and slows down with every fixture. So its world is only the car's
// surroundings, in a frame that is laid on the car again every few metres. Neither the size of the
// world nor the distance from its origin then matters.
#pragma once

#include <memory>

#include "sim/robot/contacts.hpp"

class b2Body;
class b2World;

namespace fuseloop {

class Chassis {
 public:
  /// The world and the contacts must outlive this.
  Chassis(const Box& footprint, const World& world, const Contacts& contacts);
  ~Chassis();

  /// Puts the car at `pose` among all that is within `reach` of its body.
  void place(const Pose& pose, Time now, double reach);

  struct Step {
    double speed = 0;  ///< Forwards, as contacts left it.
    double distance = 0;
    double turn = 0;
    bool deflected = false;  ///< A contact changed the motion.
  };

  /// One step that ends at `now`, on tyres that roll without slipping.
  Step roll(double speed, double yaw_rate, double seconds, Time now);

  Pose pose() const;

 private:
  struct Neighbour {
    std::uint32_t world_body;
    b2Body* body;
    Pose body_from_copy;
  };

  b2Body& neighbour(std::uint32_t world_body, Time now);
  void steer_neighbours(double seconds, Time now);

  Box footprint_;
  const World& world_;
  const Contacts& contacts_;
  std::unique_ptr<b2World> box2d_;
  b2Body* car_;
  std::vector<Neighbour> neighbours_;
  std::optional<double> crowded_reach_;  // In a crowd it holds only the foremost, for one step.
  Pose anchor_;                          // Box2D's frame, in the world.
  Transform world_from_anchor_;
};

}  // namespace fuseloop
