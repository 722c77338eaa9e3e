#include "fusion/localization/strangers.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostStrangers = 16;
constexpr double kStrangerSeconds = 5;
/// How fast one may move, or seem to by the odometry's error, and still be known again.
constexpr double kStrangerSpeed = 0.1;

}  // namespace

double Strangers::Stranger::weight(const Observation& observation, double detection) const {
  const double blur = square(kStrangerSpeed * age);
  const bool near = square(norm(point) - observation.range) < kGate * (observation.range_variance + blur);
  return near ? Blob(observation, detection, blur).weight(point) : 0;
}

Strangers Strangers::moved(const Travel& travel) const {
  Strangers result;
  for (const auto& [point, age] : strangers_) {
    if (age + travel.seconds < kStrangerSeconds) {
      result.strangers_.push_back(
          {Transform(travel.motion.mean).to_local(point), age + travel.seconds});
    }
  }
  return result;
}

double Strangers::expect(Evidence& evidence) const {
  double log_factor = 0;
  for (Observation& observation : evidence.observations) {
    double weight = 0;
    for (const Stranger& stranger : strangers_) {
      weight = std::max(weight, stranger.weight(observation, evidence.detection));
    }
    if (weight > 0) {
      observation.clutter_density *= 1 + weight;
      log_factor += portable::log(1 + weight);
    }
  }
  return log_factor;
}

Strangers Strangers::after(const Association& association, std::span<const std::size_t> contested,
                           const Evidence& evidence) const {
  Strangers result = *this;
  if (empty() && association.matches.size() == contested.size()) {
    return result;
  }
  std::vector<Stranger> sighted;
  for (std::size_t index = 0; index < evidence.observations.size(); ++index) {
    const Observation& observation = evidence.observations[index];
    const bool known = std::erase_if(result.strangers_, [&](const Stranger& stranger) {
                         return stranger.weight(observation, evidence.detection) > 1;
                       }) > 0;
    if ((known || std::ranges::binary_search(contested, index)) &&
        std::ranges::find(association.matches, index, &Match::observation) ==
            association.matches.end()) {
      sighted.push_back({observation.point()});
    }
  }
  std::vector<Stranger>& all = result.strangers_;
  all.insert(all.end(), sighted.begin(), sighted.end());
  if (all.size() > kMostStrangers) {
    all.erase(all.begin(), all.end() - kMostStrangers);
  }
  return result;
}

}  // namespace fuseloop
