#include "sim/scenario/map_library.hpp"

namespace fuseloop {

LoadedMap MapLibrary::load(const std::filesystem::path& yaml_file, bool unknown_is_solid) {
  return *maps_.get({yaml_file, unknown_is_solid}, [&] {
    const OccupancyMap map = read_ros_map(yaml_file);
    const auto count = [&](Occupancy state) {
      return static_cast<std::size_t>(std::ranges::count(map.cells, state));
    };
    Shapes shapes;
    shapes.add_map(map, unknown_is_solid);
    return LoadedMap{
        {count(Occupancy::occupied), count(Occupancy::free), count(Occupancy::unknown)},
        std::make_shared<const ShapeTree>(std::move(shapes))};
  });
}

}  // namespace fuseloop
