#include "fusion/command/inverse_fusion.hpp"

#include <tuple>

#include "fusion/core/memo.hpp"

namespace fuseloop {
namespace {

/// P(A) = sum over D of P(A | D) P(D), with D uniform (eq. 13).
class MeanOpinion {
 public:
  void add(const Grid& consistency) {
    double total = 0;
    for (const double value : consistency.values) {
      total += value;
    }
    for (std::size_t i = 0; i < sum_.size(); ++i) {
      sum_[i] += consistency.values[i] / total;
    }
  }

  /// Divides by the mean, up to a constant. A command that was never allowed stays as it is.
  void divide(Opinion& opinion) const {
    const double greatest = std::ranges::max(sum_);
    for (std::size_t i = 0; i < sum_.size(); ++i) {
      if (sum_[i] > 0) {
        opinion[i / kSteeringCount][i % kSteeringCount] -=
            static_cast<float>(portable::log(sum_[i] / greatest));
      }
    }
  }

 private:
  std::array<double, kSpeedCount * kSteeringCount> sum_{};
};

void divide_by_desired_prior(Opinion& opinion, const DesiredExpert::Options& options,
                             const RobotSpec& robot) {
  const CommandGrid grid(robot.car);
  DesiredExpert expert(options, robot);
  MeanOpinion mean;
  for (std::size_t speed = 0; speed < kSpeedCount; speed += 2) {
    for (std::size_t steering = 0; steering < kSteeringCount; steering += 3) {
      expert.consider({}, {grid.command({speed, steering})});
      mean.add(expert.pictures(grid).front());
    }
  }
  mean.divide(opinion);
}

void divide_by_sector_priors(Opinion& opinion, const SectorExperts::Options& options,
                             const RobotSpec& robot) {
  constexpr int kRanges = 64;
  const CommandGrid grid(robot.car);
  SectorExperts experts(options, robot);
  std::vector<MeanOpinion> means(robot.rangers.sectors);
  PlacedScan placed;
  Situation at_rest;
  at_rest.scan = &placed;
  for (int i = 0; i < kRanges; ++i) {
    placed.scan.ranges.assign(means.size(), robot.rangers.max_range * (i + 0.5) / kRanges);
    experts.consider(at_rest, {});
    const std::vector<Grid> pictures = experts.pictures(grid);
    for (std::size_t sector = 0; sector < means.size(); ++sector) {
      means[sector].add(pictures[sector]);
    }
  }
  for (const MeanOpinion& mean : means) {
    mean.divide(opinion);
  }
}

/// The denominator of eq. 10, which no reading changes.
class InversePriors final : public Expert {
 public:
  InversePriors(const CommandFusion::Options& options, const RobotSpec& robot) {
    const std::tuple key(options.desired, options.sectors, robot.car, robot.rangers,
                         robot.control_rate);
    thread_local Memo<std::remove_const_t<decltype(key)>, Opinion> opinions;
    opinion_ = opinions.get(key, [&] {
      Opinion opinion{};
      divide_by_desired_prior(opinion, options.desired, robot);
      divide_by_sector_priors(opinion, options.sectors, robot);
      return opinion;
    });
  }

  void consider(const Situation& /*situation*/, const Wish& /*wish*/) override {}
  void add_to(Opinion& sum) const override { add_opinion(sum, *opinion_); }
  std::vector<Grid> pictures(const CommandGrid& grid) const override {
    return {picture(grid, "opinion.inverse_priors")};
  }

 private:
  std::shared_ptr<const Opinion> opinion_;
};

}  // namespace

InverseFusion::InverseFusion(const Options& options, const Briefing& briefing)
    : CommandFusion(options, briefing) {
  add_expert(std::make_unique<InversePriors>(options, briefing.robot));
}

}  // namespace fuseloop
