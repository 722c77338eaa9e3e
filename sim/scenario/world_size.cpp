#include "sim/scenario/world_size.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostMaps = 100;

struct PieceCounter {
  std::size_t operator()(const Shapes& shapes) const { return shapes.pieces.size(); }
  std::size_t operator()(const LoadedMap& map) const { return (*this)(map.outline->shapes()); }
  std::size_t operator()(const Scatter& scatter) const {
    return scatter.count * (scatter.radius ? 1 : 4);
  }
};

}  // namespace

void WorldSize::add(const Obstacle& obstacle, const Fields& fields) {
  const auto limit = [&](std::size_t count, std::size_t most, std::string_view what) {
    if (count > most) {
      throw InputError(
          fmt::format("{}: a world may have at most {} {}", fields.place("type"), most, what));
    }
  };
  pieces_ += std::visit(PieceCounter{}, obstacle.form);
  maps_ += std::holds_alternative<LoadedMap>(obstacle.form) ? 1U : 0U;
  movers_ += obstacle.path.moves() || obstacle.hidden ? 1U : 0U;
  limit(pieces_, kMostPieces, "edges and discs");
  limit(maps_, kMostMaps, "maps");
  limit(movers_, kMostMovers, "obstacles that are on paths or hidden");
}

}  // namespace fuseloop
