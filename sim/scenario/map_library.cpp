#include "sim/scenario/map_library.hpp"

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {

void note_free_grey(Fields& fields, std::string_view key, const LoadedMap& map) {
  if (map.free_grey_cells > 0) {
    fields.note(key, fmt::format("{} cells have the grey that ROS saves for unknown, but the map's "
                                 "free_thresh makes them free; 0.196 there keeps them unknown",
                                 map.free_grey_cells));
  }
}

LoadedMap MapLibrary::load(const std::filesystem::path& yaml_file, bool unknown_is_solid) {
  return *maps_.get({yaml_file, unknown_is_solid}, [&] {
    const OccupancyMap map = read_ros_map(yaml_file);
    const auto count = [&](Occupancy state) {
      return static_cast<std::size_t>(std::ranges::count(map.cells, state));
    };
    const std::size_t edges = outline_size(map, unknown_is_solid);
    if (edges > kMostPieces) {
      throw InputError(fmt::format(
          "{}: its outline has {} edges, and may have at most {}; remove specks, or scale it down",
          yaml_file.string(), edges, kMostPieces));
    }
    Shapes shapes;
    shapes.pieces.reserve(edges);
    shapes.add_map(map, unknown_is_solid);
    return LoadedMap{
        {count(Occupancy::occupied), count(Occupancy::free), count(Occupancy::unknown)},
        std::make_shared<const ShapeTree>(std::move(shapes)),
        map.free_grey_cells};
  });
}

}  // namespace fuseloop
