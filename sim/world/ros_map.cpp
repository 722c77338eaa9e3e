#include "sim/world/ros_map.hpp"

#include <cmath>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/world/map_image.hpp"
#include "sim/world/ros_map_yaml.hpp"

namespace fuseloop {
namespace {

/// Undefined where a raw map says "unknown". One division keeps a value on a threshold exact.
double occupancy_probability(const RosMapYaml& yaml, double level, double white) {
  if (yaml.mode == RosMapMode::raw) {
    const double percent = std::round(255 * level / white);
    return percent <= 100 ? percent / 100 : kUndefined;
  }
  return (yaml.negate ? level : white - level) / white;
}

std::vector<Occupancy> occupancy_by_level(const RosMapYaml& yaml, std::uint16_t white) {
  std::vector<Occupancy> table(std::size_t{white} + 1, Occupancy::unknown);
  for (std::size_t level = 0; level < table.size(); ++level) {
    const double probability = occupancy_probability(yaml, static_cast<double>(level), white);
    if (probability >= yaml.occupied_threshold) {
      table[level] = Occupancy::occupied;
    } else if (probability <= yaml.free_threshold) {
      table[level] = Occupancy::free;
    }
  }
  return table;
}

std::vector<Occupancy> occupancy_cells(const RosMapYaml& yaml, const GreyImage& image) {
  const std::vector<Occupancy> table = occupancy_by_level(yaml, image.white);
  const bool opaque = image.transparent.empty();
  std::vector<Occupancy> cells(image.levels.size(), Occupancy::unknown);
  for (std::size_t row = 0; row < image.height; ++row) {
    for (std::size_t column = 0; column < image.width; ++column) {
      const std::size_t pixel = (image.height - 1 - row) * image.width + column;
      if (opaque || !image.transparent[pixel]) {
        cells[row * image.width + column] = table[image.levels[pixel]];
      }
    }
  }
  return cells;
}

std::size_t count_free_grey(const RosMapYaml& yaml, const GreyImage& image) {
  const auto grey = static_cast<std::uint16_t>(205 * image.white / 255);
  if (yaml.mode != RosMapMode::trinary || yaml.negate ||
      occupancy_probability(yaml, grey, image.white) > yaml.free_threshold) {
    return 0;
  }
  return static_cast<std::size_t>(std::ranges::count(image.levels, grey));
}

/// Reads the map's image, and puts any error at the line that names it.
template <typename Read>
auto read_named_image(const std::filesystem::path& yaml_file, const RosMapYaml& yaml, Read read) {
  try {
    return read(yaml.image);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}:{}: image {}", yaml_file.string(), yaml.image_line, error.what()));
  }
}

}  // namespace

OccupancyMap read_ros_map(const std::filesystem::path& yaml_file) {
  const RosMapYaml yaml = read_ros_map_yaml(yaml_file);
  const GreyImage image = read_named_image(yaml_file, yaml, read_map_image);
  return {yaml.origin,
          yaml.resolution,
          image.width,
          image.height,
          occupancy_cells(yaml, image),
          count_free_grey(yaml, image)};
}

std::filesystem::path copy_ros_map(const std::filesystem::path& yaml_file,
                                   const std::filesystem::path& folder) {
  const RosMapYaml yaml = read_ros_map_yaml(yaml_file);
  const std::string image = read_named_image(yaml_file, yaml, read_map_image_bytes);
  std::error_code reported_by_write_file;
  std::filesystem::create_directories(folder, reported_by_write_file);
  write_file(folder / yaml.image.filename(), image);
  std::filesystem::path copy = folder / yaml_file.filename();
  write_file(copy, format_ros_map_yaml(yaml));
  return copy;
}

}  // namespace fuseloop
