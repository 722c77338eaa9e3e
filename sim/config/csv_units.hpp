// Matches the headings of a CSV file, such as "Yaw rate [deg/s]", to column names and units.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fuseloop {

/// The size of a unit in SI units; a ratio, so that 9 mm is the same double as 0.009 m.
struct UnitScale {
  double numerator = 1;
  double denominator = 1;

  double to_si(double value) const { return value * numerator / denominator; }
  friend bool operator==(UnitScale, UnitScale) = default;
};

/// `text` in lower case and without punctuation.
std::string heading_letters(std::string_view text);

/// The heading's unit, if it is the name `column` alone or with a unit that suits the column.
std::optional<UnitScale> match_heading(std::string_view heading, std::string_view column);

/// The units that suit `column`, for a message.
std::string units_of_column(std::string_view column);

}  // namespace fuseloop
