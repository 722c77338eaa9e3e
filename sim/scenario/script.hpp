// One [[events]] table.
#pragma once

#include "fusion/core/fields.hpp"
#include "sim/sensors/fault.hpp"

namespace fuseloop {

struct Scenario;
class World;

struct ScriptEvent {
  struct Teleport {
    Pose to;
    std::string place;
  };
  struct SetHidden {
    std::string obstacle;
    bool hidden = false;
  };
  struct Move {
    std::string obstacle;
    Pose to;  ///< With an undefined heading, it does not turn.
    Time over{};
  };
  struct SetFault {
    enum class Sensor : std::uint8_t { rangers, odometry, landmarks };

    Sensor sensor{};
    std::optional<std::size_t> sector;  ///< From 0.
    Fault fault;
  };
  struct ClutterBurst {
    double clutter = 0;
    Time over{};
  };
  struct Snapshot {};

  Time at{};
  std::variant<Snapshot, Teleport, SetHidden, Move, SetFault, ClutterBurst> action;

  /// The name of the obstacle that it acts on, or null.
  const std::string* obstacle() const;
  /// Does what it does to that obstacle, if anything.
  void apply_to(World& world) const;

  /// `scenario` must already have its robot and its obstacles.
  void describe(Fields& fields, const Scenario& scenario);
};

/// As they are played: those of one time stay in the order written.
std::vector<ScriptEvent> in_order_of_time(std::vector<ScriptEvent> events);

}  // namespace fuseloop
