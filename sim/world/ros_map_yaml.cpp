#include "sim/world/ros_map_yaml.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"

namespace fuseloop {
namespace {

constexpr std::array<std::string_view, 3> kRosMapModeNames{"trinary", "scale", "raw"};

int yaml_line(const YAML::Mark& mark) { return std::max(mark.line, 0) + 1; }

std::string yaml_excerpt(const YAML::Node& node) {
  if (node.IsNull()) {
    return "empty";
  }
  YAML::Emitter emitter;
  emitter << YAML::Flow << node;
  const std::string_view text = emitter.c_str();
  const std::string_view start = text.substr(0, std::min<std::size_t>(text.find('\n'), 80));
  return fmt::format("{}{}", start, start.size() < text.size() ? "..." : "");
}

YAML::Node load_yaml_mapping(const std::filesystem::path& file) {
  const std::string text = read_file(file, kMebibyte);
  try {
    const YAML::Node root = YAML::Load(text);
    if (!root.IsMap()) {
      throw InputError(fmt::format(
          "{}:1: is not the YAML file of a ROS map, which has lines such as \"image: map.pgm\"",
          file.string()));
    }
    return root;
  } catch (const YAML::Exception& error) {
    const auto line = static_cast<std::size_t>(yaml_line(error.mark));
    const std::string slip = hidden_slip(text, line);
    throw InputError(
        fmt::format("{}:{}: is not valid YAML: {}{}", file.string(), line, error.msg, slip));
  }
}

std::optional<double> yaml_number(const YAML::Node& node, double low, double high) {
  const auto value = node.as<double>(kUndefined);
  return value >= low && value <= high ? std::optional(value) : std::nullopt;
}

std::optional<std::string> parse_map_image(const YAML::Node& node) {
  return node.IsScalar() && !node.Scalar().empty() ? std::optional(node.Scalar()) : std::nullopt;
}

std::optional<Pose> parse_map_origin(const YAML::Node& node) {
  constexpr double kFarthest = 1e9;
  if (!node.IsSequence() || node.size() != 3) {
    return std::nullopt;
  }
  const std::optional<double> x = yaml_number(node[0], -kFarthest, kFarthest);
  const std::optional<double> y = yaml_number(node[1], -kFarthest, kFarthest);
  const std::optional<double> yaw = yaml_number(node[2], -kFarthest, kFarthest);
  return x && y && yaw ? std::optional(Pose{{*x, *y}, wrap_angle(*yaw)}) : std::nullopt;
}

std::optional<bool> parse_map_negate(const YAML::Node& node) {
  if (const auto number = node.as<double>(kUndefined); number == 0 || number == 1) {
    return number == 1;
  }
  bool value = false;
  return YAML::convert<bool>::decode(node, value) ? std::optional(value) : std::nullopt;
}

std::optional<RosMapMode> parse_map_mode(const YAML::Node& node) {
  for (const RosMapMode mode : {RosMapMode::trinary, RosMapMode::scale, RosMapMode::raw}) {
    const std::string_view name = kRosMapModeNames[static_cast<std::size_t>(mode)];
    if (is_same_word(node.Scalar(), name)) {
      return mode;
    }
  }
  return std::nullopt;
}

/// Reads the keys of a map's YAML file, and collects what is wrong with them.
class RosMapKeys {
 public:
  explicit RosMapKeys(const std::filesystem::path& file)
      : file_(file.string()), root_(load_yaml_mapping(file)) {}

  /// The lines on which `key` is set.
  std::vector<int> lines(const std::string& key) const {
    std::vector<int> found;
    for (const auto& entry : root_) {
      if (entry.first.Scalar() == key) {
        found.push_back(yaml_line(entry.first.Mark()));
      }
    }
    return found;
  }

  template <typename Value, typename Parse>
  void read(const std::string& key, Value& value, Parse parse, std::string_view allowed) {
    const std::vector<int> at = lines(key);
    if (at.empty()) {
      report(1, fmt::format("{} is missing; it must be {}", key, allowed));
    } else if (at.size() > 1) {
      report(at[1], fmt::format("{} is already set on line {}; remove one", key, at[0]));
    } else if (const auto parsed = parse(root_[key])) {
      value = *parsed;
    } else {
      report(at[0], fmt::format("{} is {}; it must be {}", key, yaml_excerpt(root_[key]), allowed));
    }
  }

  void read_number(const std::string& key, double& value, double low, double high,
                   std::string_view note = "") {
    const auto parse = [=](const YAML::Node& node) { return yaml_number(node, low, high); };
    read(key, value, parse, fmt::format("a number from {} to {}{}", low, high, note));
  }

  void throw_problems() const {
    if (!problems_.empty()) {
      throw InputError(fmt::format("{}", fmt::join(problems_, "\n")));
    }
  }

 private:
  void report(int line, std::string_view problem) {
    problems_.push_back(fmt::format("{}:{}: {}", file_, line, problem));
  }

  std::string file_;
  YAML::Node root_;
  std::vector<std::string> problems_;
};

}  // namespace

RosMapYaml read_ros_map_yaml(const std::filesystem::path& file) {
  RosMapKeys keys(file);
  RosMapYaml map;
  keys.read("image", map.image, parse_map_image, "the path of an image file");
  keys.read_number("resolution", map.resolution, 0.0001, 1000, ", in metres a cell");
  keys.read("origin", map.origin, parse_map_origin,
            "[x, y, yaw], three finite numbers within 1e9 of zero");
  keys.read("negate", map.negate, parse_map_negate, "0, 1, false or true");
  keys.read_number("occupied_thresh", map.occupied_threshold, 0, 1);
  keys.read_number("free_thresh", map.free_threshold, 0, map.occupied_threshold,
                   ", not above occupied_thresh");
  if (!keys.lines("mode").empty()) {
    keys.read("mode", map.mode, parse_map_mode, "trinary, scale or raw");
  }
  keys.throw_problems();
  map.image = file.parent_path() / map.image;
  map.image_line = keys.lines("image").front();
  return map;
}

std::string format_ros_map_yaml(const RosMapYaml& map) {
  YAML::Emitter image;
  image << YAML::DoubleQuoted << map.image.filename().string();
  return fmt::format(
      "image: {}\nmode: {}\nresolution: {}\norigin: [{}, {}, {}]\nnegate: {:d}\n"
      "occupied_thresh: {}\nfree_thresh: {}\n",
      image.c_str(), kRosMapModeNames[static_cast<std::size_t>(map.mode)], map.resolution,
      map.origin.position.x, map.origin.position.y, map.origin.heading, map.negate,
      map.occupied_threshold, map.free_threshold);
}

}  // namespace fuseloop
