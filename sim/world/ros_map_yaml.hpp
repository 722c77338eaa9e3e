// The YAML half of a ROS map: which image it has, where that lies and how to read its greys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "fusion/core/geometry.hpp"

namespace fuseloop {

enum class RosMapMode : std::uint8_t { trinary, scale, raw };

struct RosMapYaml {
  std::filesystem::path image;  ///< Already joined to the folder of the YAML file.
  int image_line = 0;
  double resolution = 0;
  Pose origin;
  bool negate = false;
  double occupied_threshold = 1;
  double free_threshold = 0;
  RosMapMode mode = RosMapMode::trinary;
};

/// Throws an InputError that lists every wrong or missing key.
RosMapYaml read_ros_map_yaml(const std::filesystem::path& file);

/// The text of a YAML file with these values, for an image that lies beside it.
std::string format_ros_map_yaml(const RosMapYaml& map);

}  // namespace fuseloop
