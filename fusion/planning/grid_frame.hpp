#pragma once

#include "fusion/core/geometry.hpp"

namespace fuseloop {

/// The cells from the first column and row up to, and without, the end ones.
struct CellRange {
  int first_column = 0;
  int first_row = 0;
  int end_column = 0;
  int end_row = 0;

  /// Calls visit(column, row) for each, row by row.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (int row = first_row; row < end_row; ++row) {
      for (int column = first_column; column < end_column; ++column) {
        visit(column, row);
      }
    }
  }
};

/// Square cells over a rectangle.
struct GridFrame {
  Vec2 origin;  ///< The centre of cell 0.
  double cell = 1;
  int columns = 0;
  int rows = 0;

  /// Cells keep their places whatever the area, which keeps plans steady.
  static GridFrame over(const Box& area, double cell) {
    const Vec2 origin = cell * Vec2{std::floor(area.low.x / cell), std::floor(area.low.y / cell)};
    return {origin, cell, 2 + static_cast<int>((area.high.x - origin.x) / cell),
            2 + static_cast<int>((area.high.y - origin.y) / cell)};
  }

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
  /// The box around all centres.
  Box bounds() const { return {origin, centre(columns - 1, rows - 1)}; }

  /// The cells whose centres lie in the box, and not on its low edges.
  CellRange cells_in(const Box& box) const {
    const auto count_up_to = [per_metre = 1 / cell](double offset, int count) {
      return static_cast<int>(std::clamp(offset * per_metre + 1, 0.0, static_cast<double>(count)));
    };
    return {count_up_to(box.low.x - origin.x, columns), count_up_to(box.low.y - origin.y, rows),
            count_up_to(box.high.x - origin.x, columns), count_up_to(box.high.y - origin.y, rows)};
  }
  CellRange cells_near(Vec2 point, double reach) const {
    return cells_in(Box{point, point}.grown(reach));
  }
};

}  // namespace fuseloop
