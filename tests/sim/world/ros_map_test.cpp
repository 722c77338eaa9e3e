#include "sim/world/ros_map.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include <fmt/format.h>

#include "sim/config/csv.hpp"
#include "sim/config/csv_scanner.hpp"
#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace fuseloop::test {
namespace {

using MapKeys = std::map<std::string, std::string>;

/// A valid YAML file with some keys changed. The keys are in alphabetical order, one a line.
std::string map_yaml(MapKeys keys = {}) {
  keys.insert({{"free_thresh", "0.2"},
               {"image", "floor.pgm"},
               {"negate", "0"},
               {"occupied_thresh", "0.6"},
               {"origin", "[1, -2.5, 0.5]"},
               {"resolution", "0.05"}});
  std::string text;
  for (const auto& [key, value] : keys) {
    text += fmt::format("{}: {}\n", key, value);
  }
  return text;
}

OccupancyMap map_from(std::string_view yaml, std::string_view image = "P2 1 1 255 0") {
  const ScratchFolder folder;
  folder.write("floor.pgm", image);
  return read_ros_map(folder.write("floor.yaml", yaml));
}

/// '.' is free, '#' occupied and '?' unknown.
std::string drawn_cells(const OccupancyMap& map) {
  std::string drawing;
  for (const Occupancy cell : map.cells) {
    drawing += std::string_view(".#?").at(static_cast<std::size_t>(cell));
  }
  return drawing;
}

std::string map_refusal(std::string_view yaml) {
  try {
    map_from(yaml);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::filesystem::path yaml_file_in(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".yaml") {
      return entry.path();
    }
  }
  return {};
}

TEST_CASE("a ROS map keeps its origin and starts at the bottom row") {
  const OccupancyMap map = map_from(map_yaml({{"author", "Ada"}}), "P2 3 2 255 0 0 255 128 255 0");
  CHECK(map.world_from_map == Pose{{1, -2.5}, 0.5});
  CHECK(map.resolution == 0.05);
  CHECK(map.width == 3);
  CHECK(map.height == 2);
  CHECK(drawn_cells(map) == "?.###.");
}

TEST_CASE("the thresholds of a ROS map are inclusive") {
  const std::string mode = GENERATE("trinary", "scale", "Trinary");
  const std::string yaml = map_yaml({{"mode", mode}});
  CHECK(drawn_cells(map_from(yaml, "P2 4 1 255 102 103 203 204")) == "#??.");
  CHECK(drawn_cells(map_from(yaml, "P2 4 1 100 40 41 79 80")) == "#??.");
}

TEST_CASE("negate makes white occupied") {
  const auto [negate, cells] = GENERATE(
      table<std::string, std::string>({{"1", ".#"}, {"true", ".#"}, {"0", "#."}, {"False", "#."}}));
  CHECK(drawn_cells(map_from(map_yaml({{"negate", negate}}), "P2 2 1 255 0 255")) == cells);
}

TEST_CASE("a raw ROS map holds percentages") {
  const std::string yaml = map_yaml({{"mode", "raw"}, {"negate", GENERATE("0", "1")}});
  CHECK(drawn_cells(map_from(yaml, "P2 7 1 255 0 20 21 60 100 101 255")) == "..?##??");
}

TEST_CASE("a transparent cell of a ROS map is unknown") {
  // A 32-bit BMP of two white pixels, the second half transparent.
  std::string image(54, '\0');
  image.replace(0, 2, "BM");
  for (const auto& [offset, value] :
       std::map<std::size_t, char>{{10, 54}, {14, 40}, {18, 2}, {22, 1}, {26, 1}, {28, 32}}) {
    image[offset] = value;
  }
  CHECK(drawn_cells(map_from(map_yaml(), image + std::string(7, '\xFF') + '\x80')) == ".?");
}

TEST_CASE("a wrong key of a ROS map is named with its line and what is allowed") {
  const auto [key, value, message] = GENERATE(table<std::string, std::string, std::string>({
      {"origin", "[0, 0, -nan]", "5: origin is [0, 0, -nan]; it must be [x, y, yaw]"},
      {"origin", "[.inf, 0, 0]", "5: origin is [.inf, 0, 0]"},
      {"origin", "[0, 0]", "5: origin is [0, 0]"},
      {"origin", "[[0], {a: 1}, ~]", "5: origin is"},
      {"origin", "&loop [*loop, 0, 0]", "5: origin is"},
      {"resolution", "0", "6: resolution is 0; it must be a number from 0.0001 to 1000"},
      {"resolution", ".nan", "6: resolution is .nan"},
      {"resolution", "0,05", "6: resolution is"},
      {"resolution", "", "6: resolution is empty"},
      {"negate", "2", "3: negate is 2; it must be 0, 1, false or true"},
      {"occupied_thresh", "65", "4: occupied_thresh is 65; it must be a number from 0 to 1"},
      {"free_thresh", "0.7", "1: free_thresh is 0.7; it must be a number from 0 to 0.6"},
      {"mode", "binary", "3: mode is binary; it must be trinary, scale or raw"},
      {"image", "[a]", "2: image is [a]; it must be the path of an image file"},
      {"image", "absent.pgm", "2: image /"},
      {"image", ".", "2: image /"},
  }));
  CHECK_THAT(map_refusal(map_yaml({{key, value}})), has_text("floor.yaml:" + message));
}

TEST_CASE("a file that is not the YAML of a ROS map is refused") {
  CHECK_THAT(map_refusal(""), has_text("floor.yaml:1: is not the YAML file of a ROS map"));
  CHECK_THAT(map_refusal("a: 1\nb: [1}\n"), has_text("floor.yaml:2: is not valid YAML"));
  CHECK_THAT(map_refusal(std::string(100'000, '[')), has_text("is not valid YAML"));
  CHECK_THAT(map_refusal(map_yaml() + "negate: 1\n"),
             has_text("floor.yaml:7: negate is already set on line 3"));
  CHECK_THAT(map_refusal("image: floor.pgm\n"),
             has_text("resolution is missing") && has_text("free_thresh is missing"));
}

TEST_CASE("the copy of a ROS map needs nothing outside its folder") {
  const ScratchFolder folder;
  const auto image = folder.write("source/images/floor #1.pgm", "P2 3 1 255 0 100 255");
  const auto original =
      folder.write("source/floor.yaml", map_yaml({{"image", fmt::format("'{}'", image.string())},
                                                  {"mode", GENERATE("raw", "trinary")},
                                                  {"negate", "true"},
                                                  {"origin", "[500000.123456789, 1e-7, 4]"}}));
  const OccupancyMap expected = read_ros_map(original);
  const auto copy = copy_ros_map(original, folder / "copy");
  std::filesystem::remove_all(folder / "source");
  std::filesystem::rename(folder / "copy", folder / "moved");
  const OccupancyMap map = read_ros_map(folder / "moved" / copy.filename());
  CHECK(map.world_from_map == expected.world_from_map);
  CHECK(map.resolution == expected.resolution);
  CHECK(drawn_cells(map) == drawn_cells(expected));
}

TEST_CASE("public ROS maps have their known cell counts") {
  const auto maps = public_data("maps");
  if (!maps) {
    return;
  }
  const std::string text = read_file(*maps / "counts.csv");
  const CsvTable counts = read_csv(*maps / "counts.csv",
                                   std::array<std::string_view, 3>{"occupied", "free", "unknown"});
  REQUIRE(counts.rows() >= 8);
  CsvScanner lines(text);
  lines.read_line();
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    const std::string name(split_csv_line(lines.read_line(), ',').at(0));
    const OccupancyMap map = read_ros_map(yaml_file_in(*maps / name));
    CAPTURE(name);
    CHECK(std::ranges::count(map.cells, Occupancy::occupied) == std::lround(counts.row(row)[0]));
    CHECK(std::ranges::count(map.cells, Occupancy::free) == std::lround(counts.row(row)[1]));
    CHECK(std::ranges::count(map.cells, Occupancy::unknown) == std::lround(counts.row(row)[2]));
  }
}

}  // namespace
}  // namespace fuseloop::test
