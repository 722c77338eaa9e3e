// Reads numeric columns from a CSV file as people and spreadsheets save them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace fuseloop {

/// Of obstacles, landmarks or waypoints.
inline constexpr std::size_t kMostCsvRows = 1'000'000;

struct CsvTable {
  std::size_t width = 0;       ///< The number of columns asked for.
  std::vector<double> values;  ///< Row after row; all finite.
  std::vector<int> lines;      ///< The line that each row came from, counted from 1.

  std::size_t rows() const { return lines.size(); }
  std::span<const double> row(std::size_t index) const {
    return std::span(values).subspan(index * width, width);
  }
};

/// The columns with the given lower-case names, in that order. An `optional` one follows them, and
/// is 0 if the file lacks it. Throws InputError.
CsvTable read_csv(const std::filesystem::path& file, std::span<const std::string_view> columns,
                  std::string_view optional = {}, std::size_t most_rows = kMostCsvRows);

}  // namespace fuseloop
