// What it costs to be somewhere, given the suspects: for the real body at a pose, and for a disc as
// wide as the car on a grid. Costs are extra metres for each metre driven.
#pragma once

#include <functional>

#include "fusion/mapping/suspect_map.hpp"
#include "fusion/planning/fit_kernel.hpp"

namespace fuseloop {

/// Gives the suspects inside a box.
using SuspectSource = std::function<std::vector<Suspect>(const Box&)>;

class CostMap {
 public:
  /// `padding` is the least gap at which the car can pass.
  CostMap(const SuspectSource& source, const Box& area, const Box& body, double padding);

  /// Reads the suspects in and around a box anew. Returns boxes that hold the centres of all cells
  /// whose costs may have changed.
  std::vector<Box> update(const SuspectSource& source, const Box& changed);

  const GridFrame& frame() const { return frame_; }
  /// Infinite where the car cannot be. A search touches few cells, so each is worked out on demand.
  float cell_cost(int column, int row) const {
    float& cost = cell_costs_[frame_.index(column, row)];
    return cost >= 0 ? cost : cost = work_out_cell(frame_.centre(column, row));
  }

  Fit fit(const Transform& pose) const { return fit_among(buckets_, pose, body_, 0, berth_); }
  double padding() const { return berth_.padding; }

 private:
  float work_out_cell(Vec2 centre) const;
  std::vector<Box> fill_buckets(const SuspectSource& source, const CellRange& range);

  Box body_;
  Berth berth_;
  GridFrame frame_;
  double disc_radius_;
  mutable std::vector<float> cell_costs_;  // Negative until known.
  SuspectBuckets buckets_;
};

}  // namespace fuseloop
