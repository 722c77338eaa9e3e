// The commands that the experts give their opinions on.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <string>

#include "fusion/core/car.hpp"
#include "fusion/core/signals.hpp"

namespace fuseloop {

inline constexpr std::size_t kSpeedCount = 33;
inline constexpr std::size_t kSteeringCount = 31;
inline constexpr std::size_t kStandstill = kSpeedCount / 2;
inline constexpr std::size_t kStraight = kSteeringCount / 2;

/// The logarithm of a consistency of exactly zero.
inline constexpr float kVeto = -std::numeric_limits<float>::infinity();

/// One value a steering angle, and a spare that fills the last vector.
struct alignas(64) BySteering : std::array<float, kSteeringCount + 1> {};
using BySpeed = std::array<float, kSpeedCount>;

/// log P(I = 1 | V, Phi): an expert's consistency with each command. A row a speed.
using Opinion = std::array<BySteering, kSpeedCount>;

struct Cell {
  std::size_t speed = kStandstill;
  std::size_t steering = kStraight;

  friend bool operator==(Cell, Cell) = default;
};

/// From full reverse to full speed, finer near a standstill, and evenly from lock to lock.
struct CommandGrid {
  std::array<double, kSpeedCount> speeds{};
  std::array<double, kSteeringCount> steerings{};

  explicit CommandGrid(const CarSpec& car);

  Command command(Cell cell) const { return {speeds[cell.speed], steerings[cell.steering]}; }
  /// The cell with the next lower speed and steering, or the last but one: `command` lies between
  /// it and its upper neighbours.
  Cell below(Command command) const;

  /// The opinion as consistencies from 0 to 1, for drawing.
  Grid picture(std::string name, const Opinion& opinion) const;
};

}  // namespace fuseloop
