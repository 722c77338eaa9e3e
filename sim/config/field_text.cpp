#include "sim/config/field_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/config/toml.hpp"

namespace fuseloop {
namespace {

std::string column_names(const std::vector<Column>& columns) {
  std::string text;
  for (const Column& column : columns) {
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", column.optional ? "optional " : "",
                        column.name);
  }
  return text;
}

/// A last value that is undefined was left out.
std::string row_text(const Row& row) {
  const std::size_t size = row.size() - (std::isnan(row.back()) ? 1 : 0);
  return fmt::format("[{}]", fmt::join(std::span(row).first(size), ", "));
}

struct AllowedWriter {
  std::string operator()(bool* /*flag*/) const { return "true or false"; }
  std::string operator()(std::string* /*text*/) const { return "text in quotes"; }
  std::string operator()(const Field::Real& real) const {
    const std::string number = "a number " + range_text(real.domain);
    return real.word.empty() ? number : fmt::format("{} or {}", toml_string(real.word), number);
  }
  std::string operator()(const Field::Integer& integer) const {
    const Domain& domain = integer.domain;
    return domain.min == domain.max
               ? fmt::to_string(domain.min)
               : fmt::format("a whole number from {} to {}", domain.min, domain.max);
  }
  std::string operator()(const Field::Word& word) const {
    return fmt::format(R"({}"{}"{})", word.words.size() > 1 ? "one of " : "",
                       fmt::join(word.words, R"(", ")"),
                       word.dotted != nullptr ? " or a component's own GROUP.NAME" : "");
  }
  std::string operator()(const Field::Tuple& tuple) const {
    const std::string list = "[" + column_names(tuple.columns) + "]";
    return tuple.words.words.empty() ? list : (*this)(tuple.words) + " or " + list;
  }
  std::string operator()(const Field::Rows& rows) const {
    return fmt::format("a list of at least {} [{}]", rows.at_least, column_names(rows.columns));
  }
  std::string operator()(const Field::Texts& /*list*/) const { return "a list of texts in quotes"; }
  std::string operator()(const Field::CsvFile& csv) const {
    return "the path of a CSV file with the columns " + column_names(csv.columns);
  }
  std::string operator()(const Field::File& /*file*/) const { return "the path of a file"; }
};

struct ValueWriter {
  std::string operator()(const bool* flag) const { return fmt::to_string(*flag); }
  std::string operator()(const std::string* text) const { return toml_string(*text); }
  std::string operator()(const Field::Real& real) const {
    return std::isnan(*real.value) ? toml_string(real.word) : fmt::to_string(*real.value);
  }
  std::string operator()(const Field::Integer& whole) const { return fmt::to_string(*whole.value); }
  std::string operator()(const Field::Word& word) const {
    const bool is_dotted = word.dotted != nullptr && !word.dotted->empty();
    return toml_string(is_dotted ? *word.dotted : word.words[*word.index]);
  }
  std::string operator()(const Field::Tuple& tuple) const {
    return tuple.row->empty() ? (*this)(tuple.words) : row_text(*tuple.row);
  }
  std::string operator()(const Field::Rows& rows) const {
    std::vector<std::string> texts(rows.rows->size());
    std::ranges::transform(*rows.rows, texts.begin(), row_text);
    return fmt::format("[{}]", fmt::join(texts, ", "));
  }
  std::string operator()(const Field::Texts& list) const {
    std::vector<std::string> texts(list.texts->size());
    std::ranges::transform(*list.texts, texts.begin(), toml_string);
    return fmt::format("[{}]", fmt::join(texts, ", "));
  }
  std::string operator()(const Field::CsvFile& /*csv*/) const { return {}; }
  std::string operator()(const Field::File& /*file*/) const { return {}; }
};

}  // namespace

bool is_angular(const Domain& domain) {
  return domain.may_be_angle || domain.unit.starts_with("rad");
}

std::string range_text(const Domain& domain) {
  return fmt::format("from {:g} to {:g}{}{}", domain.min, domain.max,
                     domain.unit.empty() ? "" : " ", domain.unit);
}

std::string allowed_text(const Field::Target& target) {
  return std::visit(AllowedWriter{}, target);
}

std::string value_text(const Field::Target& target) { return std::visit(ValueWriter{}, target); }

}  // namespace fuseloop
