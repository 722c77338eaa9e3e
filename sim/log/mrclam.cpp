#include "sim/log/mrclam.hpp"

#include <ranges>

#include <fmt/ranges.h>

#include "sim/config/csv.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/output.hpp"
#include "sim/log/log.hpp"
#include "sim/log/log_writer.hpp"

namespace fuseloop {
namespace {

/// Copies the columns `names` of a file whose fields are `headings`, and returns them.
CsvTable convert_dat(const std::filesystem::path& from, std::vector<std::string> headings,
                     const std::filesystem::path& to, const std::vector<std::string_view>& names) {
  CsvOptions options;
  options.most_rows = kMostLogRows;
  options.headings = std::move(headings);
  CsvTable table = read_csv(from, names, options);
  if (table.rows() == 0) {
    throw InputError(from.string() + ": has no rows");
  }
  TextFile text = start_csv(to, fmt::to_string(fmt::join(names, ",")));
  for (std::size_t index = 0; index < table.rows(); ++index) {
    text.write_row(table.row(index).front(), table.row(index).subspan(1));
  }
  text.close();
  return table;
}

std::span<const double> row_nearest(const CsvTable& table, double time) {
  return table.row(
      std::ranges::min(std::views::iota(std::size_t{0}, table.rows()), {},
                       [&](std::size_t index) { return std::abs(table.row(index)[0] - time); }));
}

}  // namespace

void import_mrclam(const std::filesystem::path& data_set, std::int64_t robot,
                   const std::filesystem::path& out) {
  const OutputFolder output(out);
  const std::filesystem::path& log = output.draft();
  const auto own = [&](std::string_view kind) {
    return data_set / fmt::format("Robot{}_{}.dat", robot, kind);
  };
  convert_dat(data_set / "Landmark_Groundtruth.dat", {"subject", "x", "y", "x_std", "y_std"},
              log / "landmarks.csv", {"x", "y"});
  const CsvTable odometry = convert_dat(own("Odometry"), {"t", "speed", "yaw_rate"},
                                        log / "odometry.csv", {"t", "speed", "yaw_rate"});
  convert_dat(own("Measurement"), {"t", "barcode", "range", "bearing"}, log / "sightings.csv",
              {"t", "range", "bearing"});
  const CsvTable truth = convert_dat(own("Groundtruth"), {"t", "x", "y", "heading"},
                                     log / "truth.csv", {"t", "x", "y", "heading"});
  write_file(log / "scenario.toml",
             fmt::format("format = 1\nextends = \"logs/mrclam\"\n\n[robot]\nstart = [{}]\n",
                         fmt::join(row_nearest(truth, odometry.row(0)[0]).subspan(1), ", ")));
  output.commit("odometry.csv");
}

}  // namespace fuseloop
