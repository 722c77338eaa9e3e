#include "sim/config/csv_units.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fusion/core/maths.hpp"

namespace fuseloop {
namespace {

enum class CsvQuantity : std::uint8_t { length, time, angle, speed, turn_rate };

struct CsvQuantityColumn {
  std::string_view name;
  CsvQuantity quantity;
};

constexpr auto kCsvQuantityColumns = std::to_array<CsvQuantityColumn>({
    {"x", CsvQuantity::length},
    {"y", CsvQuantity::length},
    {"radius", CsvQuantity::length},
    {"range", CsvQuantity::length},
    {"t", CsvQuantity::time},
    {"heading", CsvQuantity::angle},
    {"bearing", CsvQuantity::angle},
    {"speed", CsvQuantity::speed},
    {"side_speed", CsvQuantity::speed},
    {"yaw_rate", CsvQuantity::turn_rate},
});

struct CsvUnit {
  CsvQuantity quantity;
  std::array<std::string_view, 5> spellings;  ///< Messages show the first.
  UnitScale scale;
};

constexpr auto kCsvUnits = std::to_array<CsvUnit>({
    {CsvQuantity::length, {"m", "metre", "metres", "meter", "meters"}, {}},
    {CsvQuantity::length, {"cm"}, {1, 100}},
    {CsvQuantity::length, {"mm"}, {1, 1000}},
    {CsvQuantity::length, {"km"}, {1000, 1}},
    {CsvQuantity::length, {"ft", "feet"}, {3048, 10000}},
    {CsvQuantity::time, {"s", "sec", "secs", "second", "seconds"}, {}},
    {CsvQuantity::time, {"ms", "msec"}, {1, 1e3}},
    {CsvQuantity::time, {"us", "usec", "µs"}, {1, 1e6}},
    {CsvQuantity::time, {"ns", "nsec"}, {1, 1e9}},
    {CsvQuantity::angle, {"rad", "radian", "radians"}, {}},
    {CsvQuantity::angle, {"deg", "degree", "degrees", "°"}, {kPi, 180}},
    {CsvQuantity::speed, {"m/s", "mps", "m/sec", "m per s"}, {}},
    {CsvQuantity::speed, {"cm/s"}, {1, 100}},
    {CsvQuantity::speed, {"mm/s"}, {1, 1000}},
    {CsvQuantity::speed, {"km/h", "kph", "kmph"}, {1000, 3600}},
    {CsvQuantity::turn_rate, {"rad/s", "radps", "rad/sec", "rad per s"}, {}},
    {CsvQuantity::turn_rate, {"deg/s", "degps", "dps", "deg per s", "°/s"}, {kPi, 180}},
});

constexpr std::string_view kHeadingPunctuation = " _-/()[]";

bool is_heading_punctuation(char character) {
  return kHeadingPunctuation.find(character) != std::string_view::npos;
}

/// What follows the words of `column` in `heading`, if it starts with them.
std::optional<std::string> heading_suffix(std::string_view heading, std::string_view column) {
  const std::string name = heading_letters(column);
  std::size_t end = 0;
  for (std::size_t letters = 0; letters < name.size() && end < heading.size(); ++end) {
    letters += is_heading_punctuation(heading[end]) ? 0U : 1U;
  }
  const bool word_ends = end == heading.size() || is_heading_punctuation(heading[end]);
  if (!word_ends || heading.starts_with('-') || heading_letters(heading.substr(0, end)) != name) {
    return std::nullopt;
  }
  return heading_letters(heading.substr(end));
}

/// A column of no known quantity may have any unit.
bool unit_suits(const CsvUnit& unit, std::string_view column) {
  return std::ranges::none_of(kCsvQuantityColumns, [&](const CsvQuantityColumn& known) {
    return known.name == column && known.quantity != unit.quantity;
  });
}

}  // namespace

std::string heading_letters(std::string_view text) {
  std::string letters;
  for (const char character : text) {
    if (!is_heading_punctuation(character)) {
      const bool capital = character >= 'A' && character <= 'Z';
      letters += capital ? static_cast<char>(character - 'A' + 'a') : character;
    }
  }
  return letters;
}

std::optional<UnitScale> match_heading(std::string_view heading, std::string_view column) {
  const std::optional<std::string> suffix = heading_suffix(heading, column);
  if (!suffix) {
    return std::nullopt;
  }
  if (suffix->empty()) {
    return UnitScale{};
  }
  const auto is_suffix = [&](std::string_view unit) { return heading_letters(unit) == suffix; };
  for (const CsvUnit& unit : kCsvUnits) {
    if (unit_suits(unit, column) && std::ranges::any_of(unit.spellings, is_suffix)) {
      return unit.scale;
    }
  }
  return std::nullopt;
}

std::string units_of_column(std::string_view column) {
  std::vector<std::string_view> names;
  for (const CsvUnit& unit : kCsvUnits) {
    if (unit_suits(unit, column)) {
      names.push_back(unit.spellings.front());
    }
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace fuseloop
