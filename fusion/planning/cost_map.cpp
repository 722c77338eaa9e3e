#include "fusion/planning/cost_map.hpp"

#include <numeric>
#include <utility>

namespace fuseloop {
namespace {

constexpr double kMostCells = 1e6;
constexpr int kCellsPerBucket = 4;
/// For driving through a suspect, times its weight.
constexpr double kThroughCost = 30;
/// For brushing past an obstacle.
constexpr double kNearCost = 2;

double cell_size_for(const Box& area, double width) {
  return std::max(width / 3, std::sqrt(area.size().x * area.size().y / kMostCells));
}

std::size_t nearest_cell(const GridFrame& frame, Vec2 point) {
  const Vec2 place = 1 / frame.cell * (point - frame.origin);
  return frame.index(std::clamp(static_cast<int>(std::lrint(place.x)), 0, frame.columns - 1),
                     std::clamp(static_cast<int>(std::lrint(place.y)), 0, frame.rows - 1));
}

}  // namespace

GridFrame::GridFrame(const Box& area, double cell_size)
    // Cells keep their places from one plan to the next, which keeps plans steady.
    : origin{cell_size * std::floor(area.low.x / cell_size),
             cell_size * std::floor(area.low.y / cell_size)},
      cell(cell_size),
      columns(2 + static_cast<int>((area.high.x - origin.x) / cell_size)),
      rows(2 + static_cast<int>((area.high.y - origin.y) / cell_size)) {}

CostMap::CostMap(std::span<const Suspect> suspects, const Box& area, const Box& body,
                 double padding)
    : body_(body),
      padding_(padding),
      comfort_(padding + 0.6 * body.size().y),
      frame_(area, cell_size_for(area, body.size().y)),
      cell_costs_(frame_.size(), -1),
      bucket_frame_(area, kCellsPerBucket * frame_.cell) {
  fill_buckets(suspects);
  thin_buckets();
}

void CostMap::fill_buckets(std::span<const Suspect> suspects) {
  bucket_starts_.assign(bucket_frame_.size() + 1, 0);
  for (const Suspect& suspect : suspects) {
    ++bucket_starts_[nearest_cell(bucket_frame_, suspect.at)];
  }
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  bucketed_.resize(suspects.size());
  for (const Suspect& suspect : suspects) {
    bucketed_[--bucket_starts_[nearest_cell(bucket_frame_, suspect.at)]] = suspect;
  }
}

// Many arcs cross one place. Only the surest suspect in each quarter of a cell stays.
void CostMap::thin_buckets() {
  constexpr std::uint32_t kSide = 2 * kCellsPerBucket;
  const auto slot_along = [&](double coordinate) {
    return static_cast<std::uint32_t>(std::llrint(coordinate * 2 / frame_.cell - 0.5)) % kSide;
  };
  std::uint32_t kept = 0;
  for (std::size_t bucket = 0; bucket < bucket_frame_.size(); ++bucket) {
    const std::uint32_t first = std::exchange(bucket_starts_[bucket], kept);
    if (first == bucket_starts_[bucket + 1]) {
      continue;
    }
    std::array<std::uint32_t, std::size_t{kSide} * kSide> slots{};  // One more than the index kept.
    for (std::uint32_t i = first; i < bucket_starts_[bucket + 1]; ++i) {
      const Suspect suspect = bucketed_[i];
      std::uint32_t& slot = slots[slot_along(suspect.at.y) * kSide + slot_along(suspect.at.x)];
      if (slot == 0) {
        slot = ++kept;
      } else if (suspect.weight < bucketed_[slot - 1].weight) {
        continue;
      }
      bucketed_[slot - 1] = suspect;
    }
  }
  bucket_starts_.back() = kept;
}

template <typename Visit>
void CostMap::for_suspects_near(Vec2 point, double reach, Visit visit) const {
  bucket_frame_.for_cells_near(point, reach + bucket_frame_.cell / 2, [&](int column, int row) {
    const std::size_t bucket = bucket_frame_.index(column, row);
    for (std::size_t i = bucket_starts_[bucket]; i < bucket_starts_[bucket + 1]; ++i) {
      visit(bucketed_[i]);
    }
  });
}

float CostMap::work_out_cell(Vec2 centre) const {
  // The best line through a cell may pass some way from its centre.
  const double radius = std::min(body_.size().x, body_.size().y) / 2 - frame_.cell / 4;
  double nearest_certain = kInfinity;
  double cost = 0;
  for_suspects_near(centre, radius + comfort_, [&](const Suspect& suspect) {
    const double squared_distance = squared_norm(suspect.at - centre);
    if (suspect.weight >= 1) {
      nearest_certain = std::min(nearest_certain, squared_distance);
    } else if (squared_distance < square(radius + comfort_)) {
      cost = std::max(cost, cost_of(std::sqrt(squared_distance) - radius, suspect.weight));
    }
  });
  const double gap = std::sqrt(nearest_certain) - radius;
  return static_cast<float>(gap < padding_ ? kInfinity : std::max(cost, cost_of(gap, 1)));
}

double CostMap::cost_of(double gap, double weight) const {
  const double nearness = std::clamp((comfort_ - gap) / (comfort_ - padding_), 0.0, 1.0);
  const double overlap = std::clamp((padding_ - gap) / padding_, 0.0, 1.0);
  return weight * (kNearCost * square(nearness) + kThroughCost * overlap);
}

CostMap::Fit CostMap::fit(const Transform& pose) const {
  Fit fit;
  for_suspects_near(pose * body_.centre(), norm(body_.size()) / 2 + comfort_,
                    [&](const Suspect& suspect) {
                      const double squared_gap = body_.squared_distance(pose.to_local(suspect.at));
                      if (squared_gap < square(comfort_)) {
                        const double gap = std::sqrt(squared_gap);
                        fit.cost = std::max(fit.cost, cost_of(gap, suspect.weight));
                        fit.gap = suspect.weight >= 1 ? std::min(fit.gap, gap) : fit.gap;
                      }
                    });
  return fit;
}

}  // namespace fuseloop
