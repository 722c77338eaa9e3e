// Desired command following (the paper's Fig. 3; the form is reconstructed): a Gaussian in
// (V - Vd, Phi - Phid).
#pragma once

#include "fusion/command/expert.hpp"
#include "fusion/core/briefing.hpp"

namespace fuseloop {

class DesiredExpert final : public Expert {
 public:
  struct Options {
    double speed_sigma = 0;
    double steering_sigma = 0;

    friend bool operator==(const Options&, const Options&) = default;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  DesiredExpert(const Options& options, const RobotSpec& robot);

  void consider(const Situation& situation, const Wish& wish) override;
  void add_to(Opinion& sum) const override;
  std::vector<Grid> pictures(const CommandGrid& grid) const override;

 private:
  Options options_;
  CommandGrid grid_;
  BySpeed by_speed_{};
  BySteering by_steering_{};
};

}  // namespace fuseloop
