#include "sim/config/value.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/config/input_error.hpp"
#include "sim/config/toml.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kLongestExcerpt = 60;

struct ExcerptWriter {
  std::string operator()(const Value::Table& /*table*/) const { return "{...}"; }
  std::string operator()(const std::string& text) const { return toml_string(text); }
  std::string operator()(const auto& scalar) const { return fmt::to_string(scalar); }
  std::string operator()(const Value::Array& array) const {
    std::string text;
    for (const Value& element : array) {
      if (text.size() > kLongestExcerpt) {
        return fmt::format("[{}, ...]", text);
      }
      text.append(text.empty() ? "" : ", ").append(element.excerpt());
    }
    return fmt::format("[{}]", text);
  }
};

struct InlineTomlWriter {
  std::string operator()(const std::string& text) const { return toml_string(text); }
  std::string operator()(const auto& scalar) const { return fmt::to_string(scalar); }
  std::string operator()(const Value::Array& array) const {
    std::vector<std::string> parts;
    for (const Value& element : array) {
      parts.push_back(std::visit(*this, element.content));
    }
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  std::string operator()(const Value::Table& table) const {
    std::vector<std::string> parts;
    for (const auto& [key, value] : table) {
      parts.push_back(toml_key(key) + " = " + std::visit(*this, value.content));
    }
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
  }
};

bool is_table_list(const Value& value) {
  const auto* array = value.as<Value::Array>();
  return array != nullptr && !array->empty() && array->front().as<Value::Table>() != nullptr;
}

/// Takes the first part off a key such as a."b.c"[2].d.
std::string_view take_key_part(std::string_view& key) {
  const bool quoted = key.starts_with('"');
  key.remove_prefix(quoted ? 1 : 0);
  const std::string_view part = key.substr(0, key.find_first_of(quoted ? "\"" : ".[]"));
  key.remove_prefix(std::min(key.find_first_not_of(".[]", part.size() + 1), key.size()));
  return part;
}

Value& child_for_override(Value& parent, std::string_view part, const Value& blank,
                          std::string_view key) {
  if (auto* table = parent.as<Value::Table>(); table != nullptr && !part.empty()) {
    return table->try_emplace(std::string(part), blank).first->second;
  }
  if (auto* array = parent.as<Value::Array>()) {
    std::size_t index = array->size();
    const auto parsed = std::from_chars(part.begin(), part.end(), index);
    if (parsed.ptr == part.end() && index < array->size()) {
      return (*array)[index];
    }
    throw InputError(fmt::format("{}: {}: \"{}\" must index a list of {} entries, from 0",
                                 blank.place(), key, part, array->size()));
  }
  throw InputError(
      fmt::format("{}: {}: {} has no key \"{}\"", blank.place(), key, parent.excerpt(), part));
}

}  // namespace

const Value* Value::find(std::string_view key) const {
  const auto* table = as<Table>();
  if (table == nullptr) {
    return nullptr;
  }
  const auto found = table->find(key);
  return found == table->end() ? nullptr : &found->second;
}

std::string Value::place() const {
  return line > 0 ? fmt::format("{}:{}", source->name, line) : source->name;
}

std::string Value::excerpt() const {
  constexpr std::size_t kLongestShown = 3 * kLongestExcerpt;
  const std::string text = std::visit(ExcerptWriter{}, content);
  return fmt::format("{:.{}}{}", text, kLongestShown, text.size() > kLongestShown ? "..." : "");
}

std::string inline_toml(const Value& value) {
  return std::visit(InlineTomlWriter{}, value.content);
}

bool includes(const Value& value, const Value& part) {
  if (const auto* table = part.as<Value::Table>()) {
    return std::ranges::all_of(*table, [&](const auto& entry) {
      const Value* own = value.find(entry.first);
      return own != nullptr && includes(*own, entry.second);
    });
  }
  if (value.as<Value::Array>() != nullptr && part.as<Value::Array>() != nullptr) {
    return std::ranges::equal(*value.as<Value::Array>(), *part.as<Value::Array>(), includes);
  }
  return inline_toml(value) == inline_toml(part);
}

void merge(Value& base, Value overlay) {
  auto* base_table = base.as<Value::Table>();
  auto* overlay_table = overlay.as<Value::Table>();
  if (base_table == nullptr || overlay_table == nullptr) {
    if (is_table_list(base) && is_table_list(overlay)) {
      overlay.replaced = std::make_shared<const Value>(std::move(base));
    }
    base = std::move(overlay);
    return;
  }
  base.source = overlay.source;
  base.line = overlay.line;
  for (auto& [key, value] : *overlay_table) {
    merge((*base_table)[key], std::move(value));
  }
}

Value& value_at(Value& document, std::string_view key, const Value& origin) {
  const Value blank{Value::Table{}, origin.source, origin.line};
  Value* target = &document;
  for (std::string_view rest = key; !rest.empty();) {
    // A list with one changed entry is no longer the default.
    target->is_default = false;
    target = &child_for_override(*target, take_key_part(rest), blank, key);
  }
  return *target;
}

void assign(Value& document, std::string_view key, Value value) {
  value.is_default = false;
  Value& target = value_at(document, key, value);
  merge(target, std::move(value));
}

std::string_view trim_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

void apply_override(Value& document, std::string_view assignment) {
  static const auto command_line =
      std::make_shared<const Source>(Source{"--set", {}, kOverrideLayer});

  const std::size_t equals = assignment.find('=');
  const std::string_view key = trim_spaces(assignment.substr(0, equals));
  if (equals == std::string_view::npos || key.empty() || key.size() > kLongestKey) {
    throw InputError(
        fmt::format("--set: \"{:.60}\" must be KEY=VALUE, as in robot.max_speed=2", assignment));
  }
  assign(document, key,
         parse_toml_value(key, trim_spaces(assignment.substr(equals + 1)), command_line));
}

}  // namespace fuseloop
