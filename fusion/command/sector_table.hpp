// free(k, Dk, Phi): how far the car can travel on each steering arc before it meets the arc on
// which sector k's obstacle may be. Ranges fall into bins, finer near the car, and a bin holds the
// worse of its two ends.
#pragma once

#include <vector>

#include "fusion/command/opinion_kernel.hpp"
#include "fusion/core/briefing.hpp"

namespace fuseloop {

class SectorTable {
 public:
  static constexpr std::size_t kBins = 48;

  struct Layout {
    CarSpec car;
    RangerSpec rangers;
    double margin = 0;   ///< Kept clear around the body.
    double horizon = 0;  ///< The longest travel that matters.

    friend bool operator==(const Layout&, const Layout&) = default;
  };

  explicit SectorTable(const Layout& layout);

  /// An undefined range counts as an obstacle that touches the car.
  const FreeTravel& free_travel(std::size_t sector, double range) const;

 private:
  double reach_;  // The range beyond which nothing changes.
  std::vector<FreeTravel> bins_;
};

/// A turning radius, or less for a car that can hardly turn.
inline double turning_room(const CarSpec& car) {
  return std::min(car.turning_radius(), 5 * car.length);
}

/// Declares the `margin` key of a method that uses the table.
void describe_margin(Fields& fields, double& margin, const RobotSpec& robot);

/// The table that reaches `headway` seconds beyond the longest stop. Runs in one process share it.
std::shared_ptr<const SectorTable> shared_sector_table(const RobotSpec& robot, double margin,
                                                       double headway);

}  // namespace fuseloop
