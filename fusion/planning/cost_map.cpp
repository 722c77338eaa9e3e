#include "fusion/planning/cost_map.hpp"

#include <numeric>

namespace fuseloop {
namespace {

constexpr double kMostCells = 1e6;
constexpr double kMostCellsInPadding = 8;
constexpr int kCellsPerBucket = 4;
constexpr float kUnknownCost = -1;

/// Each cell looks for suspects as far as the padding, so that must span only a few cells.
double cell_size_for(const Box& area, double width, double padding) {
  return std::max({width / 3, padding / kMostCellsInPadding,
                   std::sqrt(area.size().x * area.size().y / kMostCells)});
}

SuspectBuckets buckets_over(const GridFrame& cells) {
  constexpr double kMiddle = (kCellsPerBucket - 1) / 2.0;
  const GridFrame frame{cells.origin + cells.cell * Vec2{kMiddle, kMiddle},
                        kCellsPerBucket * cells.cell, 1 + cells.columns / kCellsPerBucket,
                        1 + cells.rows / kCellsPerBucket};
  return {frame, std::vector<std::vector<SuspectBlock>>(frame.size())};
}

/// The suspects of each cell of a frame, which must hold them all.
class SortedSuspects {
 public:
  SortedSuspects(std::span<const Suspect> suspects, const GridFrame& frame)
      : starts_(frame.size() + 1), sorted_(suspects.size()) {
    const auto cell_of = [&, per_metre = 1 / frame.cell](const Suspect& suspect) {
      const Vec2 place = per_metre * (suspect.at - frame.origin) + Vec2{0.5, 0.5};
      return frame.index(std::min(static_cast<int>(place.x), frame.columns - 1),
                         std::min(static_cast<int>(place.y), frame.rows - 1));
    };
    for (const Suspect& suspect : suspects) {
      ++starts_[cell_of(suspect)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Suspect& suspect : suspects) {
      sorted_[--starts_[cell_of(suspect)]] = suspect;
    }
  }

  std::span<const Suspect> in(std::size_t cell) const {
    return std::span(sorted_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Suspect> sorted_;
};

// Many arcs cross one place. Only the surest suspect in each quarter of a cell stays.
void thin(std::span<const Suspect> suspects, const Box& bucket, std::vector<SuspectBlock>& blocks) {
  constexpr int kSide = 2 * kCellsPerBucket;
  blocks.clear();
  if (suspects.empty()) {
    return;
  }
  const double per_metre = kSide / bucket.size().x;
  const auto slot_along = [&](double offset) {
    return static_cast<std::size_t>(std::min(static_cast<int>(per_metre * offset), kSide - 1));
  };
  std::array<std::array<std::uint8_t, kSide>, kSide> slots{};  // One more than the lane taken.
  std::uint8_t taken = 0;
  for (const auto& [at, weight] : suspects) {
    std::uint8_t& slot = slots[slot_along(at.y - bucket.low.y)][slot_along(at.x - bucket.low.x)];
    slot = slot == 0 ? ++taken : slot;
    if (taken > blocks.size() * PointBlock::kSize) {
      blocks.emplace_back().points.origin = bucket.low;
    }
    SuspectBlock& block = blocks[(slot - 1U) / PointBlock::kSize];
    const std::size_t lane = (slot - 1U) % PointBlock::kSize;
    if (static_cast<float>(weight) >= block.weights[lane]) {
      block.points.set(lane, at);
      block.weights[lane] = static_cast<float>(weight);
    }
  }
}

}  // namespace

CostMap::CostMap(const SuspectSource& source, const Box& area, const Box& body, double padding)
    : body_(body),
      berth_{padding, padding + 0.6 * body.size().y},
      frame_(GridFrame::over(area, cell_size_for(area, body.size().y, padding))),
      // The best line through a cell may pass some way from its centre.
      disc_radius_(std::min(body.size().x, body.size().y) / 2 - frame_.cell / 4),
      cell_costs_(frame_.size(), kUnknownCost),
      buckets_(buckets_over(frame_)) {
  fill_buckets(source, {0, 0, buckets_.frame.columns, buckets_.frame.rows});
}

std::vector<Box> CostMap::update(const SuspectSource& source, const Box& changed) {
  std::vector<Box> affected =
      fill_buckets(source, buckets_.frame.cells_in(changed.grown(buckets_.frame.cell / 2 + 1e-6)));
  for (Box& box : affected) {
    box = box.grown(disc_radius_ + berth_.comfort);
    frame_.cells_in(box).for_each(
        [&](int column, int row) { cell_costs_[frame_.index(column, row)] = kUnknownCost; });
  }
  return affected;
}

// Returns the buckets whose contents have changed.
std::vector<Box> CostMap::fill_buckets(const SuspectSource& source, const CellRange& range) {
  const GridFrame& whole = buckets_.frame;
  const GridFrame part{whole.centre(range.first_column, range.first_row), whole.cell,
                       range.end_column - range.first_column, range.end_row - range.first_row};
  if (part.columns <= 0 || part.rows <= 0) {
    return {};
  }
  const SortedSuspects suspects(source(part.bounds().grown(part.cell / 2)), part);
  std::vector<Box> changed;
  std::vector<SuspectBlock> fresh;
  range.for_each([&](int column, int row) {
    const Vec2 centre = whole.centre(column, row);
    const Box bucket = Box{centre, centre}.grown(whole.cell / 2);
    thin(suspects.in(part.index(column - range.first_column, row - range.first_row)), bucket,
         fresh);
    if (std::vector<SuspectBlock>& held = buckets_.blocks[whole.index(column, row)];
        held != fresh) {
      held = fresh;
      changed.push_back(bucket);
    }
  });
  return changed;
}

float CostMap::work_out_cell(Vec2 centre) const {
  const Fit disc = fit_among(buckets_, {centre, {1, 0}}, {{0, 0}, {0, 0}}, disc_radius_, berth_);
  return static_cast<float>(disc.gap < berth_.padding ? kInfinity : disc.cost);
}

}  // namespace fuseloop
