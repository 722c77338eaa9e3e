// Occupancy maps in the format of ROS map_server: a YAML file that names an image.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

enum class Occupancy : std::uint8_t { free, occupied, unknown };

struct OccupancyMap {
  Pose world_from_map;    ///< The lower left corner of the lower left cell.
  double resolution = 0;  ///< The side of a cell, in metres.
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Occupancy> cells;  ///< Row after row, from the bottom row up.
  /// Cells in the grey that ROS saves for "unknown", which this map's thresholds make free.
  std::size_t free_grey_cells = 0;
};

/// Throws InputError.
OccupancyMap read_ros_map(const std::filesystem::path& yaml_file);

/// Copies a map and its image into `folder`, so that the copy needs nothing outside it.
/// Returns the path of the new YAML file.
std::filesystem::path copy_ros_map(const std::filesystem::path& yaml_file,
                                   const std::filesystem::path& folder);

}  // namespace fuseloop
