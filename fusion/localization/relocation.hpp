// The global fix: from no idea of the pose to a proven one. Each scan proposes poses, and the next
// ones weigh them as the tracker would. Poses that fit equally well stay side by side.
#pragma once

#include <deque>

#include "fusion/localization/audit.hpp"
#include "fusion/localization/hypotheses.hpp"
#include "fusion/localization/pose_search.hpp"

namespace fuseloop {

class Relocation {
 public:
  /// The map must outlive this.
  Relocation(const LandmarkMap& map, double fov) : map_(map), search_(map, fov) {}

  /// New poses are sought around at most so many landmarks.
  void update(const Travel& travel, const Evidence& evidence, std::size_t most_landmarks);

  const Hypotheses& candidates() const { return candidates_; }
  const Pose& leader() const { return leader_; }
  /// That of the last scan, while there are candidates.
  const Explanation& explanation() const { return explanation_; }
  /// The best candidate is worth steering by.
  bool plausible() const { return plausible_; }
  /// Neither random clutter nor things that are not on the map can explain it. `doubt` is the log
  /// odds that the robot is lost at all.
  bool proven(double doubt) const;

 private:
  void remember(const Evidence& evidence);
  /// For each sighting, how many of the earlier scans had something there.
  std::vector<std::size_t> count_recurrences(const Evidence& evidence) const;
  void add_candidates(const std::vector<PoseBelief>& proposals, const Evidence& evidence);
  void audit_leader(const Evidence& evidence, const std::vector<std::size_t>& recurrences);

  const LandmarkMap& map_;
  PoseSearch search_;
  Hypotheses candidates_;
  double log_odds_ = 0;  // Of all candidates, against every sighting being random clutter.
  Explanation explanation_;

  Pose sensor_;                            // By odometry, from where the search began.
  std::deque<std::vector<Vec2>> earlier_;  // The last few scans, in that frame.
  Pose leader_;
  std::optional<Audit> audit_;
  bool plausible_ = false;
};

}  // namespace fuseloop
