// The vector loops of command fusion. The product of eq. 16 is a sum of logarithms, and every
// opinion is a polynomial there, so nothing here takes an exponential. Lanes never mix, and so each
// instruction set gives the same bits.
#pragma once

#include <optional>
#include <span>

#include "fusion/command/command_grid.hpp"

namespace fuseloop {

/// How far the body can go along each steering arc, in metres.
struct FreeTravel {
  BySteering forward{};
  BySteering reverse{};
};

/// The room that each command needs. To be safe at all, it needs
///   needed = speed * reaction_time + braking,
/// and for full consistency `comfort` more. The consistency falls as a Gaussian in what is lacking.
struct RoomNeeded {
  BySteering reaction_time{};
  BySpeed speed{};
  BySpeed braking{};
  BySpeed comfort{};
  bool veto = true;                         ///< Whether less than is needed gives exactly zero.
  float softness = 1;                       ///< The Gaussian's standard deviation, in metres.
  std::size_t first_forward = kStandstill;  ///< The rows below this one travel in reverse.
};

/// Adds an opinion that is the sum of one term for the speed and one for the steering.
void add_separable(Opinion& sum, const BySpeed& by_speed, const BySteering& by_steering);

/// Adds the opinions of several experts, each of which knows of one limit to travel.
void add_travel_limits(Opinion& sum, const RoomNeeded& room, std::span<const FreeTravel> limits);

void add_opinion(Opinion& sum, const Opinion& opinion);

/// The most consistent command, the first of equals. Nothing if all are vetoed.
std::optional<Cell> find_peak(const Opinion& opinion);

}  // namespace fuseloop
