#include "fusion/command/desired_expert.hpp"

#include "fusion/command/opinion_kernel.hpp"
#include "fusion/core/fields.hpp"

namespace fuseloop {
namespace {

constexpr double kPlannedSpeedFirmness = 4;
constexpr double kPlannedSteeringFirmness = 20;

void fill_log_gaussian(std::span<float> result, std::span<const double> values, double mean,
                       double sigma) {
  const double weight = -0.5 / square(sigma);
  for (std::size_t i = 0; i < values.size(); ++i) {
    result[i] = static_cast<float>(weight * square(values[i] - mean));
  }
}

}  // namespace

void DesiredExpert::Options::describe(Fields& fields, const RobotSpec& robot) {
  speed_sigma = 0.25 * robot.car.max_speed;
  fields.real("speed_sigma", speed_sigma, {0.001, 1000, "m/s"},
              "How readily the desired speed is given up. The default scales with `max_speed`.");
  steering_sigma = robot.car.max_steering;
  fields.real("steering_sigma", steering_sigma, radians(0.001, 100),
              "How readily the desired steering is given up. The default is `max_steering`.");
}

DesiredExpert::DesiredExpert(const Options& options, const RobotSpec& robot)
    : options_(options), grid_(robot.car) {}

void DesiredExpert::consider(const Situation& /*situation*/, const Wish& wish) {
  // Where a plan cannot be followed at speed, slowing down is better than leaving it.
  const double speed_sigma = options_.speed_sigma / (wish.planned ? kPlannedSpeedFirmness : 1);
  const double steering_sigma =
      options_.steering_sigma / (wish.planned ? kPlannedSteeringFirmness : 1);
  fill_log_gaussian(by_speed_, grid_.speeds, wish.command.speed, speed_sigma);
  fill_log_gaussian(by_steering_, grid_.steerings, wish.command.steering, steering_sigma);
}

void DesiredExpert::add_to(Opinion& sum) const { add_separable(sum, by_speed_, by_steering_); }

std::vector<Grid> DesiredExpert::pictures(const CommandGrid& grid) const {
  return {picture(grid, "opinion.desired")};
}

}  // namespace fuseloop
