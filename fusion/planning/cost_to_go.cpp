#include "fusion/planning/cost_to_go.hpp"

#include <utility>

namespace fuseloop {
namespace {

constexpr float kNoWay = std::numeric_limits<float>::infinity();

struct GridMove {
  int across;
  int up;
  float length;
};

/// Sixteen directions, so that no heading costs over 3% more than another.
constexpr std::array<GridMove, 4> kQuarterOfMoves{
    {{1, 0, 1}, {2, 1, 2.236068F}, {1, 1, std::numbers::sqrt2_v<float>}, {1, 2, 2.236068F}}};

}  // namespace

CostToGo::CostToGo(const CostMap& map, Vec2 goal, double tolerance, Vec2 car)
    : map_(map), car_(car), costs_(map.frame().size(), kNoWay), settled_(map.frame().size()) {
  const GridFrame& frame = map.frame();
  const double reach = tolerance + frame.cell * 0.71;
  frame.for_cells_near(goal, reach, [&](int column, int row) {
    if (const double distance = norm(frame.centre(column, row) - goal); distance <= reach) {
      offer(column, row, static_cast<float>(distance < frame.cell ? distance : 3 * distance));
    }
  });

  const Box covered{frame.origin, frame.centre(frame.columns - 1, frame.rows - 1)};
  if (covered.contains(goal)) {
    return;
  }
  for (int row = 0; row < frame.rows; ++row) {
    const bool whole_row = row == 0 || row + 1 == frame.rows;
    for (int column = 0; column < frame.columns; column += whole_row ? 1 : frame.columns - 1) {
      const Vec2 edge = frame.centre(column, row);
      const double distance = norm(goal - edge);
      if (!covered.grown(-1e-6).contains(edge + frame.cell / distance * (goal - edge))) {
        offer(column, row, static_cast<float>(distance));
      }
    }
  }
}

void CostToGo::offer(int column, int row, float cost) {
  const std::size_t index = map_.frame().index(column, row);
  if (cost < costs_[index] && map_.cell_cost(column, row) < kNoWay) {
    costs_[index] = cost;
    open_.push(
        {cost + static_cast<float>(norm(map_.frame().centre(column, row) - car_)), column, row});
  }
}

void CostToGo::expand(int column, int row) {
  const GridFrame& frame = map_.frame();
  const std::size_t index = frame.index(column, row);
  const auto cell = static_cast<float>(frame.cell);
  for (auto [across, up, length] : kQuarterOfMoves) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      across = -std::exchange(up, across);
      if (frame.contains(column + across, row + up) &&
          settled_[frame.index(column + across, row + up)] == 0) {
        const float rate =
            1 + (map_.cell_cost(column, row) + map_.cell_cost(column + across, row + up)) / 2;
        offer(column + across, row + up, costs_[index] + cell * length * rate);
      }
    }
  }
}

float CostToGo::settle(int column, int row) {
  const std::size_t wanted = map_.frame().index(column, row);
  while (settled_[wanted] == 0 && !open_.empty() && map_.cell_cost(column, row) < kNoWay) {
    const Open next = open_.top();
    open_.pop();
    if (std::exchange(settled_[map_.frame().index(next.column, next.row)], 1) == 0) {
      expand(next.column, next.row);
    }
  }
  return costs_[wanted];
}

double CostToGo::at(Vec2 point) {
  const GridFrame& frame = map_.frame();
  double sum = 0;
  double total_weight = 0;
  frame.for_cells_near(point, frame.cell, [&](int column, int row) {
    const Vec2 offset = 1 / frame.cell * (frame.centre(column, row) - point);
    const double weight = (1 - std::abs(offset.x)) * (1 - std::abs(offset.y)) + 1e-6;
    if (const float cost = settle(column, row); cost < kNoWay) {
      sum += weight * static_cast<double>(cost);
      total_weight += weight;
    }
  });
  return total_weight > 0 ? sum / total_weight : kInfinity;
}

Vec2 CostToGo::follow(Vec2 from, double length) {
  const GridFrame& frame = map_.frame();
  Vec2 place = from;
  float lowest = kNoWay;
  for (int step = 0; step * frame.cell < length; ++step) {
    frame.for_cells_near(place, 1.5 * frame.cell, [&](int column, int row) {
      if (const float cost = settle(column, row); cost < lowest) {
        lowest = cost;
        place = frame.centre(column, row);
      }
    });
  }
  return place;
}

}  // namespace fuseloop
