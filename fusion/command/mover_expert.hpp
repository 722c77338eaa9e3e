// An expert on things that move. It plays a few speeds forward against all the tracker's guesses,
// and caps the speed at the one with the best balance of risk and delay. So the car passes ahead of
// a pedestrian where it can, and otherwise waits at the kerb and not in the road.
#pragma once

#include "fusion/command/expert.hpp"
#include "fusion/mapping/sight_memory.hpp"

namespace fuseloop {

class MoverExpert final : public Expert {
 public:
  explicit MoverExpert(const RobotSpec& robot) : robot_(robot), grid_(robot.car) {}

  void consider(const Situation& situation, const Wish& wish) override;
  void add_to(Opinion& sum) const override;
  std::vector<Grid> pictures(const CommandGrid& grid) const override;
  void publish(Signals& signals) const override;

 private:
  /// The car on its way, were it to follow the wish.
  struct Moment {
    double time = 0;  ///< From the newest scan.
    Transform odom_from_body;
    bool moving = false;
  };

  bool is_any_near(const Situation& situation) const;
  double risk(const Situation& situation, Command command) const;
  std::vector<Moment> look_ahead(const Situation& situation, Command wish) const;
  bool meets(const MoverTracker::Guess& guess, const Transform& odom_from_body, double time) const;

  RobotSpec robot_;
  CommandGrid grid_;
  std::optional<double> speed_limit_;
  bool has_memory_ = false;
};

}  // namespace fuseloop
