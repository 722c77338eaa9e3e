#include "fusion/localization/strangers.hpp"

namespace fuseloop {
namespace {

/// A stranger earns a little less than a landmark, so what fits the map for long is taken for it.
constexpr double kStrangerDiscount = 0.7;
constexpr std::size_t kMostStrangers = 16;
constexpr double kStrangerSeconds = 5;
/// How fast one may move, or seem to by the odometry's error, and still be known again.
constexpr double kStrangerSpeed = 0.1;

}  // namespace

double Strangers::Stranger::density(const Observation& observation) const {
  const double blur = square(kStrangerSpeed * age);
  const double range_variance = observation.range_variance + blur;
  if (square(observation.range - place.range) > kGate * range_variance) {
    return 0;
  }
  const double bearing_variance = observation.bearing_variance + blur / square(observation.range);
  const double error = square(observation.range - place.range) / range_variance +
                       square(wrap_angle(observation.bearing - place.bearing)) / bearing_variance;
  return error < kGate
             ? portable::exp(-error / 2) / (2 * kPi * std::sqrt(range_variance * bearing_variance))
             : 0;
}

Strangers Strangers::moved(const Travel& travel) const {
  Strangers result;
  for (const auto& [place, age] : strangers_) {
    if (age + travel.seconds < kStrangerSeconds) {
      const Vec2 offset = place.range * direction(place.bearing) - travel.motion.mean.position;
      const double bearing = wrap_angle(angle_of(offset) - travel.motion.mean.heading);
      result.strangers_.push_back({{norm(offset), bearing}, age + travel.seconds});
    }
  }
  return result;
}

double Strangers::expect(Evidence& evidence) {
  double log_factor = 0;
  for (std::size_t index = 0; index < evidence.observations.size() && !strangers_.empty();
       ++index) {
    Observation& observation = evidence.observations[index];
    double weight = 0;
    // One that is sighted again gives way to the new sighting.
    std::erase_if(strangers_, [&](const Stranger& stranger) {
      const double own = kStrangerDiscount * evidence.detection * stranger.density(observation);
      weight = std::max(weight, own);
      return own > observation.clutter_density;
    });
    if (weight > observation.clutter_density) {
      sighted_again_.push_back(index);
      log_factor += portable::log(weight / observation.clutter_density);
      observation.clutter_density = weight;
    }
  }
  return log_factor;
}

Strangers Strangers::after(const Association& association, std::span<const std::size_t> contested,
                           const Evidence& evidence) const {
  std::vector<std::size_t> outliers;
  std::ranges::set_union(contested, sighted_again_, std::back_inserter(outliers));
  std::vector<bool> matched(evidence.observations.size());
  for (const Match& match : association.matches) {
    matched[match.observation] = true;
  }
  std::erase_if(outliers, [&](std::size_t index) { return matched[index]; });
  Strangers result;
  std::vector<Stranger>& all = result.strangers_ = strangers_;
  for (const std::size_t index : outliers) {
    all.push_back({{evidence.observations[index].range, evidence.observations[index].bearing}});
  }
  if (all.size() > kMostStrangers) {
    all.erase(all.begin(), all.end() - kMostStrangers);
  }
  return result;
}

}  // namespace fuseloop
