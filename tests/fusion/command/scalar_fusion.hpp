// The naive twin of the opinion kernel: the nine consistencies of each command, one exponential
// each, multiplied as eq. 16 says.
#pragma once

#include <cmath>
#include <vector>

#include "fusion/command/opinion_kernel.hpp"

namespace fuseloop::test {

struct FusionCase {
  RoomNeeded room;
  BySteering wish_by_steering{};
  BySpeed wish_by_speed{};
  std::vector<FreeTravel> limits;
};

/// `draw(low, high)` gives a random number. Every sector has something near enough to matter.
template <typename Draw>
FusionCase random_fusion_case(Draw draw) {
  const auto real = [&](double low, double high) { return static_cast<float>(draw(low, high)); };
  FusionCase input;
  const float wished_speed = real(-1.5, 1.5);
  const float wished_steering = real(-1, 1);
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    const float speed = 1.5F * (static_cast<float>(row) - kStandstill) / kStandstill;
    input.wish_by_speed[row] = -2 * (speed - wished_speed) * (speed - wished_speed);
    input.room.speed[row] = std::abs(speed);
    input.room.braking[row] = speed * speed / 4;
    input.room.comfort[row] = 1.5F * std::abs(speed);
  }
  input.limits.resize(8);
  for (std::size_t i = 0; i < kSteeringCount; ++i) {
    const float steering = (static_cast<float>(i) - kStraight) / kStraight;
    input.wish_by_steering[i] = -(steering - wished_steering) * (steering - wished_steering) / 2;
    input.room.reaction_time[i] = 0.1F + std::abs(steering) / 3;
    for (FreeTravel& limit : input.limits) {
      limit.forward[i] = real(0.3, 5);
      limit.reverse[i] = real(0.3, 5);
    }
  }
  return input;
}

using ScalarProduct = std::array<std::array<double, kSteeringCount>, kSpeedCount>;

inline double scalar_consistency(const RoomNeeded& room, const FreeTravel& limit, Cell cell) {
  const auto [row, column] = cell;
  const float free = (row < room.first_forward ? limit.reverse : limit.forward)[column];
  const float needed = room.speed[row] * room.reaction_time[column] + room.braking[row];
  const auto lacking =
      static_cast<double>(std::max(needed + room.comfort[row] - free, 0.0F) / room.softness);
  return free < needed ? 0 : std::exp(-lacking * lacking / 2);
}

/// Fills `product`, and returns its peak.
inline Cell scalar_fusion(const FusionCase& input, ScalarProduct& product) {
  Cell peak{0, 0};
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    for (std::size_t column = 0; column < kSteeringCount; ++column) {
      double& value = product[row][column];
      value =
          std::exp(static_cast<double>(input.wish_by_speed[row] + input.wish_by_steering[column]));
      for (const FreeTravel& limit : input.limits) {
        value *= scalar_consistency(input.room, limit, {row, column});
      }
      if (value > product[peak.speed][peak.steering]) {
        peak = {row, column};
      }
    }
  }
  return peak;
}

inline std::optional<Cell> vector_fusion(const FusionCase& input, Opinion& product) {
  product = {};
  add_separable(product, input.wish_by_speed, input.wish_by_steering);
  add_travel_limits(product, input.room, input.limits);
  return find_peak(product);
}

}  // namespace fuseloop::test
