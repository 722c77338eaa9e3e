// The other rival: Monte Carlo localisation, weighted by the paper's product with the same outlier
// term. It has the usual remedies. It resamples only when the weights have thinned out, and then
// jitters the copies without widening the cloud. While the scans go unexplained, it redraws some
// particles from the sightings (sensor resetting).
#pragma once

#include "fusion/core/random.hpp"
#include "fusion/localization/scan_localizer.hpp"

namespace fuseloop {

class ParticleLocalizer final : public ScanLocalizer {
 public:
  struct Options : ScanLocalizer::Options {
    std::size_t particles = 1000;

    void describe(Fields& fields, const RobotSpec& robot);
  };

  ParticleLocalizer(const Options& options, const Briefing& briefing);

 private:
  struct Particle {
    Pose pose;
    double weight = 0;
    Transform frame;  ///< The pose again, for the scan at hand.
  };

  Fix update(const Travel& travel, const Evidence& evidence) override;
  void move(const PoseBelief& motion);
  /// Puts one particle in every `stride` where some sighting is some landmark.
  void reset(std::size_t stride, double weight, const Evidence& evidence);
  std::vector<double> weigh(const Evidence& evidence);
  /// Each particle's factor for one sighting: 1 plus the sum over landmarks.
  void find_factors(const Blob& blob, const Transform& centre, Vec2 spread);
  void resample(const PoseBelief& cloud);
  PoseBelief cloud() const;
  Eigen::Vector3d draw(const Eigen::Matrix3d& root);
  std::size_t draw_index(std::size_t count);

  RandomStream random_;
  std::vector<Particle> particles_;
  std::vector<double> factors_;
  bool unplaced_;
  double resetting_evidence_;
  double recent_evidence_ = 0;  // A running mean of the scans' log evidence.
};

}  // namespace fuseloop
