#include "fusion/planning/cost_to_go.hpp"

#include <bit>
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
constexpr auto kGridMoves = [] {
  std::array<GridMove, 16> moves{
      {{1, 0, 1}, {2, 1, 2.236068F}, {1, 1, std::numbers::sqrt2_v<float>}, {1, 2, 2.236068F}}};
  for (std::size_t i = 4; i < moves.size(); ++i) {
    moves[i] = {-moves[i - 4].up, moves[i - 4].across, moves[i - 4].length};
  }
  return moves;
}();
constexpr int kLongestMove = 2;

float price_of(GridMove move, const GridFrame& frame, float first_cost, float second_cost) {
  return static_cast<float>(frame.cell) * move.length * (1 + (first_cost + second_cost) / 2);
}

}  // namespace

CostToGo::CostToGo(CostMap map, Vec2 goal, double tolerance, Vec2 car)
    : map_(std::move(map)),
      car_(car),
      costs_(map_.frame().size(), kNoWay),
      states_(map_.frame().size()) {
  const GridFrame& frame = map_.frame();
  const double reach = tolerance + frame.cell * 0.71;
  frame.cells_near(goal, reach).for_each([&](int column, int row) {
    if (const double distance = norm(frame.centre(column, row) - goal); distance <= reach) {
      seeds_.push_back(
          {{column, row}, static_cast<float>(distance < frame.cell ? distance : 3 * distance)});
    }
  });
  if (!frame.bounds().contains(goal)) {
    seed_edges(goal);
  }
  offer_seeds();
}

void CostToGo::seed_edges(Vec2 goal) {
  const GridFrame& frame = map_.frame();
  for (int row = 0; row < frame.rows; ++row) {
    const bool whole_row = row == 0 || row + 1 == frame.rows;
    for (int column = 0; column < frame.columns; column += whole_row ? 1 : frame.columns - 1) {
      const Vec2 edge = frame.centre(column, row);
      const double distance = norm(goal - edge);
      if (!frame.bounds().grown(-1e-6).contains(edge + frame.cell / distance * (goal - edge))) {
        seeds_.push_back({{column, row}, static_cast<float>(distance)});
      }
    }
  }
}

void CostToGo::offer_seeds() {
  for (const auto& [place, cost] : seeds_) {
    offer(place, cost);
  }
}

void CostToGo::update(const SuspectSource& source, const Box& changed, Vec2 car) {
  const GridFrame& frame = map_.frame();
  const std::vector<Box> affected = map_.update(source, changed);
  car_ = car;
  offer_seeds();  // One may have been blocked until now.
  float cheapest = kNoWay;
  for (const Box& box : affected) {
    frame.cells_in(box.grown(kLongestMove * frame.cell)).for_each([&](int column, int row) {
      cheapest = std::min(cheapest, costs_[frame.index(column, row)]);
    });
  }
  // A cell that has come free is reached anew from its neighbours, which are among these.
  for (const Place place : take_back(cheapest)) {
    reconsider(place);
  }
  offer_seeds();
}

// Also orders the open cells that stay by the car's new place.
std::vector<CostToGo::Place> CostToGo::take_back(float from_cost) {
  std::vector<Place> taken;
  open_.clear();
  std::erase_if(reached_, [&](std::uint32_t cell) {
    const bool dear = costs_[cell] >= from_cost;
    if (dear) {
      costs_[cell] = kNoWay;
      states_[cell] = State::unreached;
      taken.push_back(place_of(cell));
    } else if (states_[cell] == State::open) {
      enqueue(place_of(cell));
    }
    return dear;
  });
  return taken;
}

// Makes the best offer that a settled neighbour would have made.
void CostToGo::reconsider(Place place) {
  const GridFrame& frame = map_.frame();
  float best = kNoWay;
  for (const GridMove move : kGridMoves) {
    const Place from{place.column + move.across, place.row + move.up};
    if (frame.contains(from.column, from.row) && states_[index(from)] == State::settled) {
      best = std::min(
          best, costs_[index(from)] + price_of(move, frame, map_.cell_cost(from.column, from.row),
                                               map_.cell_cost(place.column, place.row)));
    }
  }
  offer(place, best);
}

void CostToGo::offer(Place place, float cost) {
  const std::size_t cell = index(place);
  if (cost < costs_[cell] && map_.cell_cost(place.column, place.row) < kNoWay) {
    costs_[cell] = cost;
    if (std::exchange(states_[cell], State::open) == State::unreached) {
      reached_.push_back(static_cast<std::uint32_t>(cell));
    }
    enqueue(place);
  }
}

// Floats that are not negative sort as their bits do.
void CostToGo::enqueue(Place place) {
  const float priority =
      costs_[index(place)] +
      static_cast<float>(norm(map_.frame().centre(place.column, place.row) - car_));
  open_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(priority)} << 32 | index(place));
  std::ranges::push_heap(open_, std::greater{});
}

CostToGo::Place CostToGo::place_of(std::uint32_t index) const {
  return {static_cast<int>(index) % map_.frame().columns,
          static_cast<int>(index) / map_.frame().columns};
}

void CostToGo::expand(Place place) {
  const GridFrame frame = map_.frame();
  const float so_far = costs_[index(place)];
  const float own_cost = map_.cell_cost(place.column, place.row);
  for (const GridMove move : kGridMoves) {
    const Place next{place.column + move.across, place.row + move.up};
    // Most neighbours already have a way that is cheaper than even a free step from here.
    if (frame.contains(next.column, next.row) &&
        so_far + price_of(move, frame, own_cost, 0) < costs_[frame.index(next.column, next.row)] &&
        states_[index(next)] != State::settled) {
      offer(next, so_far + price_of(move, frame, own_cost, map_.cell_cost(next.column, next.row)));
    }
  }
}

float CostToGo::settle(Place place) {
  const std::size_t wanted = index(place);
  while (states_[wanted] != State::settled && !open_.empty() &&
         map_.cell_cost(place.column, place.row) < kNoWay) {
    std::ranges::pop_heap(open_, std::greater{});
    const auto next = static_cast<std::uint32_t>(open_.back());
    open_.pop_back();
    if (std::exchange(states_[next], State::settled) != State::settled) {
      expand(place_of(next));
    }
  }
  return costs_[wanted];
}

double CostToGo::at(Vec2 point) {
  const GridFrame& frame = map_.frame();
  double sum = 0;
  double total_weight = 0;
  frame.cells_near(point, frame.cell).for_each([&](int column, int row) {
    const Vec2 offset = 1 / frame.cell * (frame.centre(column, row) - point);
    const double weight = (1 - std::abs(offset.x)) * (1 - std::abs(offset.y)) + 1e-6;
    if (const float cost = settle({column, row}); cost < kNoWay) {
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
    frame.cells_near(place, 1.5 * frame.cell).for_each([&](int column, int row) {
      if (const float cost = settle({column, row}); cost < lowest) {
        lowest = cost;
        place = frame.centre(column, row);
      }
    });
  }
  return place;
}

}  // namespace fuseloop
