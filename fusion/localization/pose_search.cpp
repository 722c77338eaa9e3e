#include "fusion/localization/pose_search.hpp"

#include <ranges>

namespace fuseloop {
namespace {

constexpr std::size_t kMostProposals = 24;
/// Proposals that score this much less than the best are not worth refining.
constexpr float kScoreWindow = 15;
/// Only so many of the nearest sightings make pairs, and landmarks make partners and voters.
constexpr std::size_t kMostPairedSightings = 128;
constexpr std::size_t kMostPartners = 16;
constexpr std::size_t kMostVoters = 24;
/// The poses that one call may score, which takes some tens of milliseconds.
constexpr std::size_t kMostPoses = 1'000'000;
/// How many standard deviations the lengths of two pairs may differ by.
constexpr double kLengthSigmas = 2.5;

/// The frame between two points, with its axis from the first to the second.
Transform frame_between(Vec2 from, Vec2 to, double length) {
  return {0.5 * (from + to), 1 / length * (to - from)};
}

struct SightingPair {
  double length;
  double tolerance;
  double variance;  ///< Of the two positions, summed.
  Transform sensor_from_pair;
};

/// In order of length.
std::vector<SightingPair> sighting_pairs(Evidence evidence) {
  std::erase_if(evidence.observations, [&](const Observation& observation) {
    return observation.range > 2 * evidence.reach;
  });
  std::ranges::stable_sort(evidence.observations, {}, &Observation::range);
  evidence.observations.resize(std::min(evidence.observations.size(), kMostPairedSightings));
  const std::vector<Blob> blobs = blobs_of(evidence);
  const auto variance_along = [](const Blob& blob, Vec2 axis) {
    const Vec2 local = unrotate(axis, blob.sensor_from_blob.axis);
    return square(local.x) / blob.precision.x + square(local.y) / blob.precision.y;
  };

  std::vector<SightingPair> pairs;
  for (std::size_t second = 1; second < blobs.size(); ++second) {
    for (const Blob& a : std::span(blobs).first(second)) {
      const Blob& b = blobs[second];
      const double length = norm(b.sensor_from_blob.origin - a.sensor_from_blob.origin);
      const double variance = square(a.radius()) / kGate + square(b.radius()) / kGate;
      // A shorter pair gives no heading.
      if (square(length) > variance) {
        const Transform frame =
            frame_between(a.sensor_from_blob.origin, b.sensor_from_blob.origin, length);
        const double sigma =
            std::sqrt(variance_along(a, frame.axis) + variance_along(b, frame.axis));
        pairs.push_back({length, kLengthSigmas * sigma, variance, frame});
      }
    }
  }
  std::ranges::stable_sort(pairs, {}, &SightingPair::length);
  return pairs;
}

/// The best poses so far, of which no two are the same peak.
class Shortlist {
 public:
  explicit Shortlist(double reach) : reach_(reach) {}

  float threshold() const { return threshold_; }
  void offer(float score, const SightingPair& pair, const Transform& world_from_pair);
  std::vector<PoseBelief> beliefs() const;

 private:
  struct Entry {
    float score;
    Transform world_from_sensor;
    Transform world_from_pair;
    const SightingPair* pair;
  };

  double reach_;
  std::vector<Entry> entries_;  // The best first.
  float threshold_ = 0;
};

void Shortlist::offer(float score, const SightingPair& pair, const Transform& world_from_pair) {
  const Entry entry{score, world_from_pair * pair.sensor_from_pair.to_local(Transform{}),
                    world_from_pair, &pair};
  const auto twin = std::ranges::find_if(entries_, [&](const Entry& other) {
    constexpr double kSamePeak = 0.05;
    const Transform offset = other.world_from_sensor.to_local(entry.world_from_sensor);
    return squared_norm(offset.origin) < square(kSamePeak * reach_) &&
           squared_norm(offset.axis - Vec2{1, 0}) < square(2 * kSamePeak);
  });
  if (twin != entries_.end()) {
    if (twin->score >= score) {
      return;
    }
    entries_.erase(twin);
  }
  entries_.insert(std::ranges::upper_bound(entries_, score, std::greater{}, &Entry::score), entry);
  threshold_ = std::max(threshold_, entries_.front().score - kScoreWindow);
  while (entries_.size() > kMostProposals || entries_.back().score < threshold_) {
    threshold_ = std::max(threshold_, entries_.back().score);
    entries_.pop_back();
  }
}

std::vector<PoseBelief> Shortlist::beliefs() const {
  // Twice the pair's own error, since the same two sightings are weighed again.
  std::vector<PoseBelief> beliefs;
  for (const auto& [score, world_from_sensor, world_from_pair, pair] : entries_) {
    const double sigma = 2 * std::sqrt(pair->variance);
    const PoseBelief middle{{world_from_pair.origin, angle_of(world_from_pair.axis)},
                            covariance_of(sigma / 2, std::min(sigma / pair->length, 0.5))};
    const Transform lever = world_from_pair.to_local(world_from_sensor);
    beliefs.push_back(middle * PoseBelief{{lever.origin, angle_of(lever.axis)}});
  }
  return beliefs;
}

/// The landmarks within `radius` of `centre`, the nearest first.
std::vector<Vec2> nearest_landmarks(const LandmarkMap& map, Vec2 centre, double radius,
                                    std::size_t most) {
  const std::vector<std::size_t> nearest = map.nearest_first(centre, radius);
  std::vector<Vec2> points;
  for (const std::size_t index : nearest | std::views::take(most)) {
    points.push_back(map.points()[index]);
  }
  return points;
}

/// One scan's search.
class PairMatcher {
 public:
  PairMatcher(const Evidence& evidence, const ScanRaster& raster, const LandmarkMap& map)
      : raster_(raster),
        map_(map),
        reach_(evidence.reach),
        pairs_(sighting_pairs(evidence)),
        shortlist_(evidence.reach) {
    for (const SightingPair& pair : pairs_) {
      widest_tolerance_ = std::max(widest_tolerance_, pair.tolerance);
    }
  }

  bool can_go_on() const { return !pairs_.empty() && work_ < kMostPoses; }
  void match_around(Vec2 landmark);
  std::vector<PoseBelief> beliefs() const { return shortlist_.beliefs(); }

 private:
  void match(Vec2 from, Vec2 to);
  float score(const Transform& raster_from_pair, std::span<const Vec2> voters) const;

  const ScanRaster& raster_;
  const LandmarkMap& map_;
  double reach_;
  std::vector<SightingPair> pairs_;
  double widest_tolerance_ = 0;
  Shortlist shortlist_;
  std::size_t work_ = 0;
};

void PairMatcher::match_around(Vec2 landmark) {
  const double longest = pairs_.back().length + widest_tolerance_;
  for (const Vec2 partner : nearest_landmarks(map_, landmark, longest, kMostPartners + 1)) {
    if (partner != landmark) {
      match(landmark, partner);
    }
  }
}

void PairMatcher::match(Vec2 from, Vec2 to) {
  const double length = norm(to - from);
  const Transform world_from_pair = frame_between(from, to, length);
  std::vector<Vec2> voters =
      nearest_landmarks(map_, world_from_pair.origin, 2 * reach_, kMostVoters);
  for (Vec2& voter : voters) {
    voter = world_from_pair.to_local(voter);
  }
  work_ += kMostVoters;

  auto pair =
      std::ranges::lower_bound(pairs_, length - widest_tolerance_, {}, &SightingPair::length);
  for (; pair != pairs_.end() && pair->length <= length + widest_tolerance_; ++pair) {
    if (std::abs(pair->length - length) <= pair->tolerance) {
      ++work_;
      const float total = score(raster_.raster_from(pair->sensor_from_pair), voters);
      if (total > shortlist_.threshold()) {
        shortlist_.offer(total, *pair, world_from_pair);
      }
    }
  }
}

float PairMatcher::score(const Transform& raster_from_pair, std::span<const Vec2> voters) const {
  float total = 0;
  for (const Vec2 voter : voters) {
    total += raster_.at(raster_from_pair * voter);
  }
  return total;
}

}  // namespace

std::vector<PoseBelief> PoseSearch::propose(const Evidence& evidence, std::size_t most_landmarks) {
  if (evidence.observations.size() < 2) {
    return {};
  }
  raster_.draw(evidence);
  PairMatcher matcher(evidence, raster_, map_);
  const std::span<const Vec2> landmarks = map_.points();
  for (std::size_t tried = 0;
       tried < std::min(most_landmarks, landmarks.size()) && matcher.can_go_on(); ++tried) {
    matcher.match_around(landmarks[next_landmark_]);
    next_landmark_ = (next_landmark_ + 1) % landmarks.size();
  }
  return matcher.beliefs();
}

}  // namespace fuseloop
