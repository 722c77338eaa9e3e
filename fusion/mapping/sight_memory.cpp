#include "fusion/mapping/sight_memory.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostScans = 1000;
constexpr std::size_t kNewest = 8;
constexpr std::size_t kMostSelected = 150;
constexpr std::size_t kWitnesses = 8;

}  // namespace

void extend_by_arc(std::vector<Transform>& path, double length, double curvature, int steps) {
  const Transform step = arc_transform(length / steps, length / steps * curvature);
  for (int i = 0; i < steps; ++i) {
    path.push_back(path.back() * step);
  }
}

SightMemory::SightMemory(const MemoryOptions& options, const RobotSpec& robot)
    : options_(options),
      robot_(robot),
      geometry_(robot.rangers),
      body_(robot.car.footprint()),
      movers_(robot.rangers, options.mover_speed),
      intruding_(robot.rangers.sectors) {}

void SightMemory::update(const Situation& situation) {
  for (const PlacedScan& placed : situation.new_scans) {
    drift_.add_move(robot_.odometry, last_scan_pose_, placed.odom_from_robot);
    driven_ += norm(placed.odom_from_robot.position - last_scan_pose_.position);
    last_scan_pose_ = placed.odom_from_robot;
    geometry_.free_space_of(placed, fresh_);
    find_movers(placed, fresh_);
    remember(placed);
    select_scans(situation.car);
  }
  if (situation.new_scans.empty()) {
    select_scans(situation.car);
  }
}

void SightMemory::remember(const PlacedScan& placed) {
  if (driven_ == 0) {
    geometry_.open_blind_side(at_start_.emplace(fresh_));
  } else if (driven_ > 3 * (robot_.car.length + options_.start_clearance)) {
    at_start_.reset();  // It has served, and it makes no allowance for drift.
  }
  if (entries_.empty() || newest_stays_) {
    Entry recycled;
    if (entries_.size() == kMostScans) {
      if (shortlist_.back() == &entries_.back()) {
        shortlist_.pop_back();
      }
      recycled = std::move(entries_.back());
      entries_.pop_back();
    }
    shortlist_.push_front(&entries_.emplace_front(std::move(recycled)));
  }
  Entry& newest = entries_.front();
  std::swap(newest.free, fresh_);
  newest.drift = drift_;
  newest.taken = placed.scan.taken;

  const Pose& pose = placed.odom_from_robot;
  const double moved =
      norm(pose.position - last_kept_pose_.position) +
      robot_.car.reach() * std::abs(wrap_angle(pose.heading - last_kept_pose_.heading));
  newest_stays_ = entries_.size() == 1 || moved >= body_.step;
  if (newest_stays_) {
    last_kept_pose_ = pose;
  }
}

void SightMemory::find_movers(const PlacedScan& placed, const FreeSpaceScan& free) {
  const std::vector<double>& ranges = placed.scan.ranges;
  for (std::size_t sector = 0; sector < ranges.size(); ++sector) {
    intruding_[sector] = geometry_.is_echo(ranges[sector]) &&
                         unrefuted(geometry_.arc(free, sector, ranges[sector])) == 0;
  }
  for (std::size_t sector = 0; sector < ranges.size(); ++sector) {
    if (intruding_[sector]) {
      cut_short(geometry_.arc(free, sector, ranges[sector]));
    }
  }
  movers_.observe(placed.scan, free.odom_from_sensor, intruding_);
}

void SightMemory::cut_short(const Arc& arc) {
  const Vec2 middle = arc.points.at(PointBlock::kSize / 2);
  const double within = robot_.rangers.max_range + arc.spacing * PointBlock::kSize;
  for (Entry& entry : entries_) {
    if (squared_norm(entry.place() - middle) < square(within)) {
      geometry_.cut_short(entry.free, arc);
    }
  }
  if (at_start_) {
    geometry_.cut_short(*at_start_, arc);
  }
}

// Scans from far away add little, since their wedges are wide here.
void SightMemory::select_scans(const CarState& car) {
  const double way_ahead = std::abs(car.wheels.speed) * robot_.control_period() +
                           robot_.car.braking_distance(car.wheels.speed);
  const double radius = robot_.car.reach() + way_ahead;
  Drift when_stopped = drift_;
  when_stopped.add_move(robot_.odometry, last_scan_pose_, car.pose);
  const double still_to_come = robot_.odometry.distance_variance(way_ahead);

  find_nearby(car.pose.position, radius + 5 * robot_.car.length);
  // Backing out needs the oldest as much as going on needs the newest, so too many are thinned.
  selected_.clear();
  const std::size_t stride = 1 + nearby_.size() / kMostSelected;
  for (std::size_t i = 0; i < nearby_.size(); i += i < kNewest ? 1 : stride) {
    Entry& entry = *nearby_[i];
    const double variance = when_stopped.variance_since(entry.drift, car.pose.position, radius);
    entry.free.doubt =
        static_cast<float>(SectorGeometry::kSigmas * std::sqrt(variance + still_to_come));
    selected_.push_back(&entry.free);
  }
  select_witnesses();
  older_.clear();
}

// All entries are searched only now and then, for those that could soon be near.
void SightMemory::find_nearby(Vec2 place, double within) {
  const auto pick = [&](auto& picked, Entry& entry, double distance) {
    if (picked.size() < kNewest || squared_norm(entry.place() - place) < square(distance)) {
      picked.push_back(&entry);
    }
  };
  if (norm(place - shortlisted_at_) + within > shortlisted_within_) {
    shortlisted_at_ = place;
    shortlisted_within_ = within + 2 * robot_.car.length;
    shortlist_.clear();
    for (Entry& entry : entries_) {
      pick(shortlist_, entry, shortlisted_within_);
    }
  }
  nearby_.clear();
  for (Entry* entry : shortlist_) {
    pick(nearby_, *entry, within);
  }
}

// Neighbouring scans say much the same, so a few spread over all will do, taking turns.
void SightMemory::select_witnesses() {
  witnesses_.clear();
  const std::size_t stride = 1 + selected_.size() / kWitnesses;
  const std::size_t turn = ++cycles_ % stride;
  for (std::size_t i = 0; i < selected_.size(); i += i == 0 ? turn + 1 : stride) {
    witnesses_.push_back(selected_[i]);
  }
}

void SightMemory::distrust(std::size_t sector, Time since) {
  for (Entry& entry : entries_) {
    if (entry.taken >= since) {
      geometry_.blank(entry.free, sector);
    }
  }
}

PointMask SightMemory::unrefuted(const Arc& arc) const {
  const auto radius =
      static_cast<float>(arc.spacing / 2 + geometry_.range_doubt() + options_.margin);
  return find_unseen(arc.points, PointBlock::kAll, radius, geometry_.rays(), witnesses_);
}

bool SightMemory::holds(std::span<const Transform> path, double extra_margin,
                        const std::optional<Transform>& viewpoint) const {
  const Transform& odom_from_body = path.front();
  const Box already_there = body_.inner.grown(1e-9);
  const double radius = body_.radius + options_.margin + extra_margin;
  const Transform body_from_viewpoint = odom_from_body.to_local(viewpoint.value_or(Transform()));
  PointBlock block;
  block.origin = odom_from_body.origin;
  std::size_t count = 0;
  // The far end is the likeliest to fail.
  for (std::size_t i = path.size() - 1; i > 0; --i) {
    const Transform body_from_moved = odom_from_body.to_local(path[i]);
    for (const Vec2 centre : body_.centres) {
      const Vec2 point = body_from_moved * centre;
      if (already_there.contains(point) ||
          (viewpoint && geometry_.is_in_view(body_from_viewpoint, point, radius))) {
        continue;
      }
      block.set(count++, odom_from_body * point);
      if (count == PointBlock::kSize) {
        if (!all_seen(block, PointBlock::kAll, static_cast<float>(radius))) {
          return false;
        }
        count = 0;
      }
    }
  }
  return all_seen(block, (1U << count) - 1, static_cast<float>(radius));
}

bool SightMemory::all_seen(const PointBlock& block, PointMask points, float radius) const {
  const std::span<const FreeSpaceScan* const> scans(selected_);
  const std::size_t newest = std::min(scans.size(), kNewest);
  PointMask unseen = find_unseen(block, points, radius, geometry_.rays(), scans.first(newest));
  if (unseen != 0 && at_start_) {
    unseen &= ~trusted_at_start(*at_start_, block, unseen, radius);
  }
  if (unseen == 0) {
    return true;
  }
  if (older_.is_empty()) {
    older_.fill(scans.subspan(newest));
  }
  return are_all_seen(block, unseen, radius, geometry_.rays(), older_);
}

// Rangers on the bumper, or with a narrow view, do not see the ground at the car's own corners.
// So that such a car can set off, the blind part of the lane straight ahead of the start is taken
// as free, for one length. Beside and behind the car, it takes only what the user promises.
PointMask SightMemory::trusted_at_start(const FreeSpaceScan& first, const PointBlock& block,
                                        PointMask points, float radius) const {
  Box lane = body_.inner.grown(options_.margin / 2 + options_.start_clearance);
  lane.high.x += robot_.car.length;
  for (std::size_t i = 0; i < PointBlock::kSize; ++i) {
    points &= lane.contains(block.at(i)) ? PointBlock::kAll : ~(1U << i);
  }
  return points & ~find_unseen(block, points, radius, geometry_.rays(), std::array{&first});
}

}  // namespace fuseloop
