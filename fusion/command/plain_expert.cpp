#include "fusion/command/plain_expert.hpp"

#include <fmt/format.h>

#include "fusion/command/opinion_kernel.hpp"

namespace fuseloop {

void PlainExpert::consider(const Situation& situation, const Wish& /*wish*/) {
  for (std::size_t row = 0; row < kSpeedCount; ++row) {
    for (std::size_t column = 0; column < kSteeringCount; ++column) {
      const Command command = grid_.command({row, column});
      const double value = consistency(command, situation);
      if (std::isnan(value) || value < 0 || value > 1) {
        throw std::domain_error(
            fmt::format("the expert {} gave {} for {} m/s and {} rad; a consistency is from 0 to 1",
                        name_, value, command.speed, command.steering));
      }
      opinion_[row][column] = static_cast<float>(portable::log(value));
    }
  }
}

void PlainExpert::add_to(Opinion& sum) const { add_opinion(sum, opinion_); }

std::vector<Grid> PlainExpert::pictures(const CommandGrid& grid) const {
  return {grid.picture("opinion." + name_, opinion_)};
}

}  // namespace fuseloop
