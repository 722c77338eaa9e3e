// What it costs to be somewhere, given the suspects: for the real body at a pose, and for a disc as
// wide as the car on a grid. Costs are extra metres for each metre driven.
#pragma once

#include "fusion/mapping/suspect_map.hpp"

namespace fuseloop {

/// Square cells over a rectangle.
struct GridFrame {
  Vec2 origin;  ///< The centre of cell 0.
  double cell = 1;
  int columns = 0;
  int rows = 0;

  GridFrame(const Box& area, double cell_size);

  std::size_t size() const { return index(0, rows); }
  bool contains(int column, int row) const {
    return column >= 0 && row >= 0 && column < columns && row < rows;
  }
  std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) +
           static_cast<std::size_t>(column);
  }
  Vec2 centre(int column, int row) const {
    return origin + cell * Vec2{static_cast<double>(column), static_cast<double>(row)};
  }

  /// Calls visit(column, row) for the cells whose centres lie within `reach` of `point` on both
  /// axes.
  template <typename Visit>
  void for_cells_near(Vec2 point, double reach, Visit visit) const {
    const auto span = [&](double offset, int count) {
      const double last = count - 1;
      return std::pair(
          static_cast<int>(std::clamp(std::ceil((offset - reach) / cell), 0.0, last + 1)),
          static_cast<int>(std::clamp(std::floor((offset + reach) / cell), -1.0, last)));
    };
    const auto [first_column, last_column] = span(point.x - origin.x, columns);
    const auto [first_row, last_row] = span(point.y - origin.y, rows);
    for (int row = first_row; row <= last_row; ++row) {
      for (int column = first_column; column <= last_column; ++column) {
        visit(column, row);
      }
    }
  }
};

class CostMap {
 public:
  /// `padding` is the least gap at which the car can pass.
  CostMap(std::span<const Suspect> suspects, const Box& area, const Box& body, double padding);

  const GridFrame& frame() const { return frame_; }
  /// Infinite where the car cannot be. A search touches few cells, so each is worked out on demand.
  float cell_cost(int column, int row) const {
    float& cost = cell_costs_[frame_.index(column, row)];
    return cost >= 0 ? cost : cost = work_out_cell(frame_.centre(column, row));
  }

  struct Fit {
    double cost = 0;
    double gap = kInfinity;  ///< To the nearest certain obstacle, if one is near.
  };
  Fit fit(const Transform& pose) const;
  double padding() const { return padding_; }

 private:
  double cost_of(double gap, double weight) const;
  float work_out_cell(Vec2 centre) const;
  void fill_buckets(std::span<const Suspect> suspects);
  void thin_buckets();
  template <typename Visit>
  void for_suspects_near(Vec2 point, double reach, Visit visit) const;

  Box body_;
  double padding_;
  double comfort_;  // Beyond this gap there is no cost.
  GridFrame frame_;
  mutable std::vector<float> cell_costs_;  // Negative until known.
  GridFrame bucket_frame_;
  std::vector<std::uint32_t> bucket_starts_;
  std::vector<Suspect> bucketed_;
};

}  // namespace fuseloop
