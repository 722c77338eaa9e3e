// Reads numeric columns from a CSV file as people and spreadsheets save them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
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

struct CsvOptions {
  std::string_view optional;  ///< A column that follows the others, and is 0 if the file lacks it.
  std::size_t most_rows = kMostCsvRows;
  /// The name of each field, in place of a header. It is empty where the user could have given
  /// them, with the key `columns`, and did not.
  std::optional<std::vector<std::string>> headings;
  std::string_view instead_of_last;  ///< Advice for a file that lacks the last column.
};

/// The columns with the given lower-case names, in that order. Throws InputError.
CsvTable read_csv(const std::filesystem::path& file, std::span<const std::string_view> columns,
                  const CsvOptions& options = {});

}  // namespace fuseloop
