#include "sim/robot/contacts.hpp"

namespace fuseloop {
namespace {

/// The least that a gap may shrink between two looks. A graze less than half as deep may be missed.
constexpr double kFinestApproach = 1e-3;
/// Box2D moves nothing more than 2 m in one step.
constexpr double kLongestPush = 1;

}  // namespace

std::vector<SolidId> Contacts::measure(const Pose& pose, Time now, bool after_jump) {
  const Transform world_from_robot(pose);
  Touched touched;
  double reach = clearance_ = kInfinity;
  held_ahead_ = held_behind_ = is_pushed_ = false;
  world_.search(world_from_robot, footprint_, now, reach,
                [&](std::uint32_t body, const Piece& piece, double gap) {
                  clearance_ = std::min(clearance_, gap);
                  reach = std::max(clearance_, kReleasingGap);
                  if (gap <= kReleasingGap) {
                    note_piece({body, piece.solid}, piece, gap, after_jump, touched);
                  }
                });
  clearance_ = clearance_ <= kTouchingGap ? 0 : clearance_;
  if (after_jump || may_be_inside()) {
    for (const SolidId solid : world_.solids_at(world_from_robot * footprint_.centre(), now)) {
      touched[solid] = true;
      clearance_ = 0;
      held_ahead_ = held_behind_ = true;
    }
  }

  std::vector<SolidId> begun;
  for (const auto& [solid, overlaps] : touched) {
    if (!touched_.contains(solid)) {
      begun.push_back(solid);
    }
  }
  has_released_ = std::ranges::any_of(
      touched_, [&](const auto& old) { return old.second && !touched.contains(old.first); });
  touched_ = std::move(touched);
  return begun;
}

void Contacts::note_piece(SolidId solid, const Piece& piece, double gap, bool after_jump,
                          Touched& touched) {
  const auto known = touched_.find(solid);
  if (known == touched_.end() && gap > kTouchingGap) {
    return;
  }
  const Body& body = world_.bodies()[solid.body];
  const bool overlaps =
      (known != touched_.end() && known->second) || (after_jump && body.scripted && !body.pushes);
  touched[solid] = overlaps;
  is_pushed_ = is_pushed_ || body.pushes;
  if (gap <= kTouchingGap && (overlaps || body.passes_through())) {
    const Vec2 centre = footprint_.centre();
    const bool is_ahead = nearest_on_segment(piece.from, piece.to, centre).x >= centre.x;
    (is_ahead ? held_ahead_ : held_behind_) = true;
  }
}

// Box2D keeps the car out of everything else, unless something pushes it in.
bool Contacts::may_be_inside() const {
  return std::ranges::any_of(touched_, [&](const auto& contact) {
    return passes_through(contact.first) || world_.bodies()[contact.first.body].pushes;
  });
}

bool Contacts::passes_through(SolidId solid) const {
  const auto contact = touched_.find(solid);
  return world_.bodies()[solid.body].passes_through() ||
         (contact != touched_.end() && contact->second);
}

// Conservative advancement: no gap shrinks faster than its two sides move.
double Contacts::safe_time(const Pose& pose, Time now, double speed, double seconds) const {
  const double top_speed = speed + world_.top_speed(now);
  double reach = top_speed * seconds;
  world_.search(Transform(pose), footprint_, now, reach,
                [&](std::uint32_t index, const Piece& piece, double gap) {
                  const Body& body = world_.bodies()[index];
                  const auto [its_speed, lasts] = body.path.pace_at(to_seconds(now), body.radius());
                  const double least =
                      touched_.contains({index, piece.solid}) ? kReleasingGap : kFinestApproach;
                  const double room =
                      std::clamp(gap, least, body.pushes ? kLongestPush : kInfinity);
                  seconds = std::min({seconds, room / (speed + its_speed), lasts});
                  reach = top_speed * seconds;
                });
  return seconds;
}

}  // namespace fuseloop
