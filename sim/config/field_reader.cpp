#include "sim/config/field_reader.hpp"

#include <charconv>

#include <fmt/format.h>

#include "sim/config/field_text.hpp"
#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"

namespace fuseloop {
namespace {

bool admits(const Domain& domain, double number) {
  return domain.min <= number && number <= domain.max;
}

/// Reads "30 deg", and "30 deg/s" where the unit is "rad/s".
double degrees_in(std::string_view text, const Domain& domain) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double degrees = kUndefined;
  std::string_view unit(std::from_chars(text.begin(), text.end(), degrees).ptr, text.end());
  unit.remove_prefix(std::min(unit.find_first_not_of(' '), unit.size()));
  const std::string full_unit =
      fmt::format("deg{}", domain.may_be_angle ? "/s" : domain.unit.substr(3));
  const bool in_degrees = unit.size() <= full_unit.size() &&
                          (is_same_word(unit, "deg") || is_same_word(unit, full_unit));
  return in_degrees ? degrees / 180 * kPi : kUndefined;
}

/// Undefined if the value is no number.
double number_in(const Value& value, const Domain& domain) {
  if (const auto* whole = value.as<std::int64_t>()) {
    return static_cast<double>(*whole);
  }
  if (const auto* real = value.as<double>()) {
    return *real + 0.0;  // -0.0 would not survive the resolved scenario.
  }
  const auto* text = value.as<std::string>();
  return text != nullptr && is_angular(domain) ? degrees_in(*text, domain) + 0.0 : kUndefined;
}

std::string angle_hint(const Domain& domain) {
  return is_angular(domain) ? R"(, or in degrees as in "30 deg")" : "";
}

class FieldReader {
 public:
  FieldReader(const Field::Target& target, const Value& value) : target_(target), value_(value) {}

  void operator()(bool* flag) const { *flag = require<bool>(value_); }
  void operator()(std::string* text) const { *text = require<std::string>(value_); }

  void operator()(const Field::Real& real) const {
    const double number = number_in(value_, real.domain);
    const auto* text = value_.as<std::string>();
    const bool is_word = text != nullptr && !real.word.empty() && *text == real.word;
    if (!is_word && !admits(real.domain, number)) {
      refuse(angle_hint(real.domain));
    }
    *real.value = number;
  }

  void operator()(const Field::Integer& integer) const {
    const double number = number_in(value_, integer.domain);
    if (!admits(integer.domain, number) || number != std::floor(number)) {
      refuse();
    }
    *integer.value = static_cast<std::int64_t>(number);
  }

  void operator()(const Field::Word& word) const {
    const auto& text = require<std::string>(value_);
    if (word.dotted != nullptr && text.find('.') != std::string::npos) {
      *word.dotted = text;
      return;
    }
    const std::string_view nearest = nearest_word(text, word.words);
    if (!is_same_word(text, nearest)) {
      refuse(word.words.size() > 1 ? fmt::format(R"(; the nearest is "{}")", nearest) : "");
    }
    *word.index =
        static_cast<std::size_t>(std::ranges::find(word.words, nearest) - word.words.begin());
  }

  void operator()(const Field::Tuple& tuple) const {
    if (value_.as<std::string>() != nullptr && !tuple.words.words.empty()) {
      (*this)(tuple.words);
      tuple.row->clear();
    } else {
      *tuple.row = read_row(value_, tuple.columns, "");
    }
  }

  void operator()(const Field::Rows& rows) const {
    const auto& array = require<Value::Array>(value_);
    if (array.size() < rows.at_least) {
      refuse();
    }
    std::vector<Row> result;
    result.reserve(array.size());
    for (const Value& element : array) {
      result.push_back(
          read_row(element, rows.columns, fmt::format(" in entry {}", result.size() + 1)));
    }
    *rows.rows = std::move(result);
  }

  void operator()(const Field::Texts& list) const {
    std::vector<std::string> texts;
    std::ranges::transform(require<Value::Array>(value_), std::back_inserter(texts),
                           [this](const Value& element) { return require<std::string>(element); });
    *list.texts = std::move(texts);
  }

  void operator()(const Field::CsvFile& csv) const {
    require<std::string>(value_);
    CsvOptions options;
    options.headings = csv.headings;
    options.instead_of_last = csv.instead_of_last;
    const CsvTable table = read_columns(path_in(value_), csv.columns, options);
    std::vector<Row> result;
    result.reserve(table.rows());
    for (std::size_t index = 0; index < table.rows(); ++index) {
      result.emplace_back(table.row(index).begin(), table.row(index).end());
    }
    if (result.empty()) {
      throw InputError(path_in(value_).string() + ": has no rows below its header");
    }
    *csv.rows = std::move(result);
  }

  void operator()(const Field::File& file) const {
    require<std::string>(value_);
    file.read(path_in(value_));
  }

 private:
  [[noreturn]] void refuse(const std::string& detail = "") const {
    throw InputError("must be " + allowed_text(target_) + detail);
  }

  template <typename Type>
  const Type& require(const Value& value) const {
    if (value.as<Type>() == nullptr) {
      refuse();
    }
    return *value.as<Type>();
  }

  Row read_row(const Value& value, const std::vector<Column>& columns,
               const std::string& where) const {
    const auto& array = require<Value::Array>(value);
    const std::size_t fewest = columns.size() - (columns.back().optional ? 1 : 0);
    if (array.size() < fewest || array.size() > columns.size()) {
      refuse(fmt::format(", but there are {} values{}", array.size(), where));
    }
    Row row(columns.size(), columns.back().fallback);
    for (std::size_t i = 0; i < array.size(); ++i) {
      const Domain& domain = columns[i].domain;
      row[i] = number_in(array[i], domain);
      if (!admits(domain, row[i])) {
        throw InputError(fmt::format("{}{} must be a number {}{}", columns[i].name, where,
                                     range_text(domain), angle_hint(domain)));
      }
    }
    return row;
  }

  const Field::Target& target_;
  const Value& value_;
};

}  // namespace

void read_field(const Field::Target& target, const Value& value) {
  std::visit(FieldReader(target, value), target);
}

CsvTable read_columns(const std::filesystem::path& file, std::span<const Column> columns,
                      CsvOptions options) {
  const bool last_is_optional = columns.back().optional;
  std::vector<std::string_view> names(columns.size() - (last_is_optional ? 1 : 0));
  std::ranges::transform(columns.first(names.size()), names.begin(), &Column::name);
  options.optional = last_is_optional ? columns.back().name : "";
  CsvTable table = read_csv(file, names, options);
  for (std::size_t index = 0; index < table.values.size(); ++index) {
    const Column& column = columns[index % table.width];
    if (!admits(column.domain, table.values[index])) {
      throw InputError(fmt::format("{}:{}: {} = {}: must be {}", file.string(),
                                   table.lines[index / table.width], column.name,
                                   table.values[index], range_text(column.domain)));
    }
  }
  return table;
}

std::filesystem::path path_in(const Value& value) {
  return value.source->folder / *value.as<std::string>();
}

}  // namespace fuseloop
