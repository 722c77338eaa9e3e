#include "fusion/mapping/mover_tracker.hpp"

namespace fuseloop {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostTracks = 24;
/// An echo this near to a guess may be its own, in metres.
constexpr double kGate = 0.4;
/// How far a real mover strays from a straight line between two scans, in metres.
constexpr double kStray = 0.04;
/// The misfit of a second out of sight, and the most by which a guess may trail the best.
constexpr double kHiddenMisfit = 10;
constexpr double kTolerance = 8;
/// Old misfit is forgiven over this many seconds, since movers do change course.
constexpr double kForgetting = 3;
constexpr Time kLongestHidden = 3s;
constexpr double kRestingSpeed = 0.15;

}  // namespace

MoverTracker::MoverTracker(const RangerSpec& rangers, double top_speed)
    : rangers_(rangers), top_speed_(top_speed), shows_mover_(rangers.sectors) {}

void MoverTracker::observe(const RangeScan& scan, const Transform& odom_from_sensor,
                           const std::vector<bool>& intruding) {
  const double elapsed = to_seconds(scan.taken - time_);
  time_ = scan.taken;
  shows_mover_.assign(rangers_.sectors, false);
  for (Track& track : tracks_) {
    update(track, scan, odom_from_sensor, elapsed);
  }
  std::erase_if(tracks_, [](const Track& track) { return track.empty(); });

  for (std::size_t sector = 0; sector < rangers_.sectors; ++sector) {
    if (intruding[sector] && !shows_mover_[sector] && tracks_.size() < kMostTracks) {
      tracks_.push_back(start_track(sector, scan.ranges[sector], odom_from_sensor));
      shows_mover_[sector] = true;
    }
  }
}

void MoverTracker::update(Track& track, const RangeScan& scan, const Transform& odom_from_sensor,
                          double elapsed) {
  for (Guess& guess : track) {
    update(guess, scan, odom_from_sensor, elapsed);
  }
  const Guess best = std::ranges::min(track, {}, &Guess::misfit);
  const bool at_rest = best.sightings > 10 && norm(best.velocity) < kRestingSpeed;
  std::erase_if(track, [&](const Guess& guess) {
    return at_rest || guess.misfit >= best.misfit + kTolerance ||
           time_ - guess.last_seen > kLongestHidden;
  });

  // A thing has a width, and so shows in the sectors beside its own as well.
  for (const Guess& guess : track) {
    const Vec2 point = odom_from_sensor.to_local(guess.at);
    if (guess.last_seen != time_) {
      continue;
    }
    const double position = sector_position(point);
    const double spread = 0.5 + kGate / norm(point) / rangers_.sector_angle();
    for (std::size_t sector = 0; sector < rangers_.sectors; ++sector) {
      const double apart = std::abs(static_cast<double>(sector) + 0.5 - position);
      if (std::min(apart, 2 * kPi / rangers_.sector_angle() - apart) < spread &&
          std::abs(scan.ranges[sector] - norm(point)) < kGate) {
        shows_mover_[sector] = true;
      }
    }
  }
}

void MoverTracker::update(Guess& guess, const RangeScan& scan, const Transform& odom_from_sensor,
                          double elapsed) const {
  guess.at = guess.at + elapsed * guess.velocity;
  guess.misfit *= kForgetting / (kForgetting + elapsed);
  const Vec2 point = odom_from_sensor.to_local(guess.at);
  const std::optional<Match> found = match(point, scan);
  if (!found) {
    const double position = sector_position(point);
    const bool in_view = position >= 0 && position < static_cast<double>(rangers_.sectors);
    const bool seen_through =
        in_view && scan.ranges[static_cast<std::size_t>(position)] > norm(point);
    guess.misfit += seen_through ? kInfinity : kHiddenMisfit * elapsed;
    return;
  }

  // These gains fit a straight line to the sightings so far, or to the last second's.
  const double count = std::min<double>(++guess.sightings, 2 + 1 / elapsed);
  const double alpha = 2 * (2 * count - 1) / (count * (count + 1));
  const double beta = 6 / (count * (count + 1));
  const Vec2 correction = rotate(found->correction, odom_from_sensor.axis);
  const double variance = square(kStray) + 2 * square(rangers_.noise);
  guess.misfit += (1 - alpha) * squared_norm(correction) / variance;
  guess.at = guess.at + alpha * correction;
  guess.velocity = guess.velocity + beta / to_seconds(time_ - guess.last_seen) * correction;
  guess.last_seen = time_;
  if (const double speed = norm(guess.velocity); speed > top_speed_) {
    guess.velocity = top_speed_ / speed * guess.velocity;
  }
}

double MoverTracker::sector_position(Vec2 point) const {
  return (angle_of(point) + rangers_.fov / 2) / rangers_.sector_angle();
}

// The nearest point on the arc of its own sector, or of one beside it.
std::optional<MoverTracker::Match> MoverTracker::match(Vec2 point, const RangeScan& scan) const {
  const double position = sector_position(point);
  std::optional<Match> nearest;
  for (const double offset : {0.0, -1.0, 1.0}) {
    const double first = std::floor(position) + offset;
    const auto count = static_cast<double>(rangers_.sectors);
    if (rangers_.fov < 2 * kPi && (first < 0 || first >= count)) {
      continue;
    }
    const auto sector = static_cast<std::size_t>(first + count) % rangers_.sectors;
    const double range = scan.ranges[sector];
    if (range < rangers_.max_range && std::abs(range - norm(point)) < kGate) {
      const Vec2 correction =
          range * direction(rangers_.bearing(std::clamp(position, first, first + 1))) - point;
      if (norm(correction) < (nearest ? norm(nearest->correction) : kGate)) {
        nearest = Match{sector, correction};
      }
    }
  }
  return nearest;
}

MoverTracker::Track MoverTracker::start_track(std::size_t sector, double range,
                                              const Transform& odom_from_sensor) const {
  constexpr int kPlaces = 6;
  constexpr int kSpeeds = 6;
  Track track;
  for (int place = 0; place < kPlaces; ++place) {
    const double position = static_cast<double>(sector) + (place + 0.5) / kPlaces;
    const Vec2 outward = rotate(direction(rangers_.bearing(position)), odom_from_sensor.axis);
    for (int speed = -kSpeeds; speed <= kSpeeds; ++speed) {
      // It intruded, so it is coming nearer. The next scan will tell how fast.
      const Vec2 velocity = top_speed_ * rotate({-0.4, 0.85 * speed / kSpeeds}, outward);
      track.push_back({odom_from_sensor.origin + range * outward, velocity, 0, 1, time_});
    }
  }
  return track;
}

}  // namespace fuseloop
