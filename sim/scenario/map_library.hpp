#pragma once

#include <filesystem>

#include "fusion/core/fields.hpp"
#include "fusion/core/memo.hpp"
#include "sim/world/ros_map.hpp"
#include "sim/world/shape_tree.hpp"

namespace fuseloop {

/// Of edges and discs, in a map and in a whole world.
inline constexpr std::size_t kMostPieces = 10'000'000;

struct CellCounts {
  std::size_t occupied = 0;
  std::size_t free = 0;
  std::size_t unknown = 0;
};

/// A map that is ready to simulate.
struct LoadedMap {
  CellCounts counts;
  std::shared_ptr<const ShapeTree> outline;
  std::size_t free_grey_cells = 0;  ///< As in OccupancyMap.
};

/// ROS 2 Humble saves maps whose unknown cells read as free. Only the user can say if that is
/// meant.
void note_free_grey(Fields& fields, std::string_view key, const LoadedMap& map);

/// Reads each map once, however many scenarios name it. It does not notice a file that changes.
class MapLibrary {
 public:
  /// Throws InputError.
  LoadedMap load(const std::filesystem::path& yaml_file, bool unknown_is_solid);

 private:
  Memo<std::pair<std::filesystem::path, bool>, LoadedMap> maps_;
};

}  // namespace fuseloop
