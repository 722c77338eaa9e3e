// An expert that dislikes sideways acceleration, as a passenger does.
#pragma once

#include "fusion/command/plain_expert.hpp"

namespace lab {

using namespace fuseloop;

class ComfortExpert final : public PlainExpert {
 public:
  struct Options {
    double sigma = 0.2;

    void describe(Fields& fields, const RobotSpec& /*robot*/) {
      fields.real("sigma", sigma, {0.01, 100, "m/s^2"}, "The sideways acceleration that it minds.");
    }
  };

  ComfortExpert(const Options& options, const Briefing& briefing)
      : PlainExpert("comfort", briefing), sigma_(options.sigma), car_(briefing.robot.car) {}

 private:
  double consistency(Command command, const Situation& /*situation*/) const override {
    const double sideways = square(command.speed) * car_.curvature(command.steering);
    return portable::exp(-square(sideways / sigma_) / 2);
  }

  double sigma_;
  CarSpec car_;
};

}  // namespace lab
