#include "fusion/planning/cost_map.hpp"

#include <numeric>

namespace fuseloop {
namespace {

constexpr double kMostCells = 1e6;
/// For driving through a suspect, times its weight.
constexpr double kThroughCost = 30;
/// For brushing past an obstacle.
constexpr double kNearCost = 2;

double cell_size_for(const Box& area, double width) {
  return std::max(width / 3, std::sqrt(area.size().x * area.size().y / kMostCells));
}

std::size_t nearest_cell(const GridFrame& frame, Vec2 point) {
  const Vec2 place = 1 / frame.cell * (point - frame.origin);
  return frame.index(std::clamp(static_cast<int>(place.x + 0.5), 0, frame.columns - 1),
                     std::clamp(static_cast<int>(place.y + 0.5), 0, frame.rows - 1));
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
      cell_costs_(frame_.size()),
      bucket_frame_(area, 3 * frame_.cell) {
  const std::vector<Suspect> kept = thinned(suspects);
  const double half_width = std::min(body.size().x, body.size().y) / 2;
  for (const Suspect& suspect : kept) {
    frame_.for_cells_near(suspect.at, half_width + comfort_, [&](int column, int row) {
      const double gap = norm(frame_.centre(column, row) - suspect.at) - half_width;
      // A cell's centre may be half a cell away from the best line through it.
      const bool blocked = suspect.weight >= 1 && gap < padding_ - frame_.cell / 4;
      float& cost = cell_costs_[frame_.index(column, row)];
      cost = std::max(
          cost,
          static_cast<float>(blocked ? kInfinity : cost_of(gap + frame_.cell / 4, suspect.weight)));
    });
  }
  fill_buckets(kept);
}

/// The surest in each quarter of a cell.
std::vector<Suspect> CostMap::thinned(std::span<const Suspect> suspects) const {
  const GridFrame fine({frame_.origin, frame_.centre(frame_.columns, frame_.rows)},
                       frame_.cell / 2);
  std::vector<std::uint32_t> slots(fine.size());  // One more than the index in `kept`.
  std::vector<Suspect> kept;
  for (const Suspect& suspect : suspects) {
    std::uint32_t& slot = slots[nearest_cell(fine, suspect.at)];
    if (slot == 0) {
      kept.push_back(suspect);
      slot = static_cast<std::uint32_t>(kept.size());
    } else if (suspect.weight >= kept[slot - 1].weight) {
      kept[slot - 1] = suspect;
    }
  }
  return kept;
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

double CostMap::cost_of(double gap, double weight) const {
  const double nearness = std::clamp((comfort_ - gap) / (comfort_ - padding_), 0.0, 1.0);
  const double overlap = std::clamp((padding_ - gap) / padding_, 0.0, 1.0);
  return weight * (kNearCost * square(nearness) + kThroughCost * overlap);
}

CostMap::Fit CostMap::fit(const Transform& pose) const {
  Fit fit;
  const double reach = norm(body_.size()) / 2 + comfort_ + bucket_frame_.cell / 2;
  bucket_frame_.for_cells_near(pose * body_.centre(), reach, [&](int column, int row) {
    const std::size_t bucket = bucket_frame_.index(column, row);
    for (std::size_t i = bucket_starts_[bucket]; i < bucket_starts_[bucket + 1]; ++i) {
      const auto& [at, weight] = bucketed_[i];
      const double squared_gap = body_.squared_distance(pose.to_local(at));
      if (squared_gap < square(comfort_)) {
        const double gap = std::sqrt(squared_gap);
        fit.cost = std::max(fit.cost, cost_of(gap, weight));
        fit.gap = weight >= 1 ? std::min(fit.gap, gap) : fit.gap;
      }
    }
  });
  return fit;
}

}  // namespace fuseloop
