#include "sim/log/mrclam.hpp"

#include <iterator>
#include <sstream>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/log/log_writer.hpp"

namespace fuseloop {
namespace {

/// The `wanted` columns of a file that has `width` numbers a line, below comments.
std::vector<Row> read_dat(const std::filesystem::path& file, std::size_t width,
                          const std::vector<std::size_t>& wanted) {
  std::istringstream text(read_file(file, kLargestDataFile));
  std::vector<Row> rows;
  int line_number = 0;
  for (std::string line; std::getline(text, line);) {
    ++line_number;
    std::istringstream words(line);
    if ((words >> std::ws).eof() || words.peek() == '#') {
      continue;
    }
    const Row numbers(std::istream_iterator<double>(words), {});
    if (!words.eof() || numbers.size() != width) {
      throw InputError(fmt::format("{}:{}: must have {} numbers, separated by spaces or tabs",
                                   file.string(), line_number, width));
    }
    std::ranges::transform(wanted, std::back_inserter(rows.emplace_back()),
                           [&](std::size_t column) { return numbers[column]; });
  }
  if (rows.empty()) {
    throw InputError(file.string() + ": has no rows");
  }
  return rows;
}

void write_csv(const std::filesystem::path& file, std::string_view header,
               const std::vector<Row>& rows) {
  TextFile text = start_csv(file, header);
  for (const Row& row : rows) {
    text.write_row(row.front(), std::span(row).subspan(1));
  }
  text.close();
}

}  // namespace

void import_mrclam(const std::filesystem::path& data_set, std::int64_t robot,
                   const std::filesystem::path& out) {
  const OutputFolder output(out);
  const auto own = [&](std::string_view kind) {
    return data_set / fmt::format("Robot{}_{}.dat", robot, kind);
  };
  const std::vector<Row> landmarks = read_dat(data_set / "Landmark_Groundtruth.dat", 5, {1, 2});
  const std::vector<Row> odometry = read_dat(own("Odometry"), 3, {0, 1, 2});
  const std::vector<Row> sightings = read_dat(own("Measurement"), 4, {0, 2, 3});
  const std::vector<Row> truth = read_dat(own("Groundtruth"), 4, {0, 1, 2, 3});

  write_csv(output.draft() / "landmarks.csv", "x,y", landmarks);
  write_csv(output.draft() / "odometry.csv", "t,speed,yaw_rate", odometry);
  write_csv(output.draft() / "sightings.csv", "t,range,bearing", sightings);
  write_csv(output.draft() / "truth.csv", "t,x,y,heading", truth);
  const Row& start = *std::ranges::min_element(
      truth, {}, [&](const Row& row) { return std::abs(row[0] - odometry.front()[0]); });
  write_file(output.draft() / "scenario.toml",
             fmt::format("format = 1\nextends = \"logs/mrclam\"\n\n[robot]\nstart = [{}, {}, {}]\n",
                         start[1], start[2], start[3]));
  output.commit("odometry.csv");
}

}  // namespace fuseloop
