#include "fusion/localization/association.hpp"

#include <variant>

namespace fuseloop {
namespace {

constexpr std::size_t kMostBranches = 32;

/// A beam search over associations.
class Beam {
 public:
  Beam(const PoseBelief& prior, const Evidence& evidence, double least_share)
      : prior_(prior),
        evidence_(evidence),
        least_share_(least_share),
        branches_{{prior}},
        taken_(evidence.observations.size()) {
    constexpr std::size_t kUsualWidth = 8;
    links_.reserve(kUsualWidth * kUsualWidth);
    forecasts_.reserve(kUsualWidth);
    choices_.reserve(kUsualWidth);
  }

  void consider(Vec2 landmark, const Absence& absence);
  std::vector<Association> associations() const;

 private:
  static constexpr std::size_t kNoLink = -std::size_t{1};

  /// Branches share the matches and misses that they have in common, as chains from the last to the
  /// first.
  struct Link {
    std::variant<Match, Absence> outcome;
    std::size_t previous;
  };
  struct Branch {
    PoseBelief belief;
    double weight = 1;
    double visible = 0;
    std::size_t last_link = kNoLink;
  };
  /// One way for a branch to go on: the landmark is missed, or it is one of the sightings.
  struct Choice {
    std::size_t branch;
    double weight;
    double visible;
    std::size_t observation = 0;
    std::optional<Forecast::Innovation> innovation = std::nullopt;
  };

  /// `expected` is how firmly a sighting is expected of the landmark, if that is in view.
  void list_choices(std::size_t index, Vec2 landmark, double expected);
  void keep_best_choices();
  Branch follow(const Choice& choice, const Absence& absence);
  std::span<const std::uint8_t> taken_by(std::size_t branch) const {
    const std::size_t count = evidence_.observations.size();
    return std::span(taken_).subspan(branch * count, count);
  }

  const PoseBelief& prior_;
  const Evidence& evidence_;
  double least_share_;
  std::vector<Branch> branches_;
  std::vector<std::uint8_t> taken_;  // For each branch, a row of the sightings that it has matched.
  std::vector<Link> links_;
  double log_scale_ = 0;

  // For the landmark at hand.
  std::vector<std::size_t> gated_;
  std::vector<Forecast> forecasts_;
  std::vector<Choice> choices_;
  std::vector<Branch> next_;
  std::vector<std::uint8_t> next_taken_;
};

void Beam::consider(Vec2 landmark, const Absence& absence) {
  const Forecast forecast(prior_, landmark);
  gated_.clear();
  for (std::size_t index = 0; index < evidence_.observations.size(); ++index) {
    if (forecast.compare(evidence_.observations[index])) {
      gated_.push_back(index);
    }
  }
  if (gated_.empty() && forecast.visibility(evidence_) == 0) {
    return;
  }

  const double expected = evidence_.detection / (1 + absence.scans);
  forecasts_.clear();
  choices_.clear();
  for (std::size_t index = 0; index < branches_.size(); ++index) {
    list_choices(index, landmark, expected);
  }
  keep_best_choices();
  next_.clear();
  next_taken_.clear();
  for (const Choice& choice : choices_) {
    next_.push_back(follow(choice, absence));
    const auto taken = taken_by(choice.branch);
    const auto row = next_taken_.insert(next_taken_.end(), taken.begin(), taken.end());
    if (choice.innovation) {
      row[static_cast<std::ptrdiff_t>(choice.observation)] = 1;
    }
  }
  std::swap(taken_, next_taken_);
  std::swap(branches_, next_);
}

void Beam::list_choices(std::size_t index, Vec2 landmark, double expected) {
  const Branch& branch = branches_[index];
  const Forecast& forecast = forecasts_.emplace_back(branch.belief, landmark);
  const double visibility = forecast.visibility(evidence_);
  choices_.push_back({index, branch.weight * (1 - expected * visibility), visibility});
  for (const std::size_t gated : gated_) {
    const Observation& observation = evidence_.observations[gated];
    const auto innovation = forecast.compare(observation);
    if (innovation && taken_by(index)[gated] == 0) {
      const double gain = evidence_.detection * innovation->density() / observation.clutter_density;
      choices_.push_back({index, branch.weight * gain, 1, gated, innovation});
    }
  }
}

void Beam::keep_best_choices() {
  const double best = std::ranges::max_element(choices_, {}, &Choice::weight)->weight;
  log_scale_ += portable::log(best);
  for (Choice& choice : choices_) {
    choice.weight /= best;
  }
  std::erase_if(choices_, [&](const Choice& choice) { return choice.weight < least_share_; });
  if (choices_.size() > kMostBranches) {
    std::ranges::stable_sort(choices_, std::greater{}, &Choice::weight);
    choices_.erase(choices_.begin() + kMostBranches, choices_.end());
  }
}

Beam::Branch Beam::follow(const Choice& choice, const Absence& absence) {
  Branch branch = branches_[choice.branch];
  branch.weight = choice.weight;
  branch.visible += choice.visible;
  if (choice.innovation) {
    branch.belief = forecasts_[choice.branch].corrected(branch.belief, *choice.innovation);
    const Eigen::Vector2d surprise =
        choice.innovation->error.cwiseAbs2().cwiseProduct(choice.innovation->precision.diagonal());
    links_.push_back({Match{choice.observation, surprise.x(), surprise.y()}, branch.last_link});
  } else {
    links_.push_back({Absence{absence.landmark, absence.scans + choice.visible}, branch.last_link});
  }
  branch.last_link = links_.size() - 1;
  return branch;
}

std::vector<Association> Beam::associations() const {
  std::vector<Association> result;
  result.reserve(branches_.size());
  for (const Branch& branch : branches_) {
    result.push_back(
        {branch.belief, log_scale_ + portable::log(branch.weight), branch.visible, {}, {}});
    result.back().matches.reserve(static_cast<std::size_t>(branch.visible));
    for (std::size_t link = branch.last_link; link != kNoLink; link = links_[link].previous) {
      if (const auto* match = std::get_if<Match>(&links_[link].outcome)) {
        result.back().matches.push_back(*match);
      } else {
        result.back().absences.push_back(std::get<Absence>(links_[link].outcome));
      }
    }
  }
  return result;
}

}  // namespace

std::vector<Association> associate(const PoseBelief& prior, std::span<const Absence> absences,
                                   const Evidence& evidence, const LandmarkMap& map,
                                   double least_share) {
  Beam beam(prior, evidence, least_share);
  for (const std::size_t landmark : landmarks_near(prior, evidence, map)) {
    const auto known = std::ranges::find(absences, landmark, &Absence::landmark);
    beam.consider(map.points()[landmark], known != absences.end() ? *known : Absence{landmark});
  }
  return beam.associations();
}

}  // namespace fuseloop
