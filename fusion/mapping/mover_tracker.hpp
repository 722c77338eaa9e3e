// Follows things that were seen to move. A sector gives a good range but hardly any bearing, so
// each thing is a bank of guesses that differ in where on the arc it is and how fast it crosses the
// view. Every guess is an alpha-beta filter, and those that fit the scans badly are dropped.
#pragma once

#include "fusion/mapping/sector_geometry.hpp"

namespace fuseloop {

class MoverTracker {
 public:
  /// One way that a mover may be going, as of the newest scan, in the odom frame.
  struct Guess {
    Vec2 at;
    Vec2 velocity;
    double misfit = 0;
    int sightings = 1;
    Time last_seen{};
  };
  using Track = std::vector<Guess>;

  MoverTracker(const RangerSpec& rangers, double top_speed);

  /// `intruding` tells which sectors have an echo from space that was seen free.
  void observe(const RangeScan& scan, const Transform& odom_from_sensor,
               const std::vector<bool>& intruding);

  std::span<const Track> tracks() const { return tracks_; }
  Time time() const { return time_; }
  /// Whether that sector of the newest scan shows a mover.
  bool shows_mover(std::size_t sector) const { return shows_mover_[sector]; }

 private:
  struct Match {
    std::size_t sector = 0;
    Vec2 correction;
  };

  void update(Track& track, const RangeScan& scan, const Transform& odom_from_sensor,
              double elapsed);
  void update(Guess& guess, const RangeScan& scan, const Transform& odom_from_sensor,
              double elapsed) const;
  double sector_position(Vec2 point) const;
  std::optional<Match> match(Vec2 point, const RangeScan& scan) const;
  Track start_track(std::size_t sector, double range, const Transform& odom_from_sensor) const;

  RangerSpec rangers_;
  double top_speed_;
  std::vector<Track> tracks_;
  std::vector<bool> shows_mover_;
  Time time_{};
};

}  // namespace fuseloop
