#include "sim/scenario/stored_defaults.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "sim/config/binder.hpp"
#include "sim/config/problems.hpp"

namespace fuseloop {
namespace {

std::set<int> marked_lines(std::string_view text) {
  std::set<int> lines;
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view content = text.substr(0, text.find('\n'));
    if (content.find(Resolved::kDefaultMark) != std::string_view::npos) {
      lines.insert(line);
    }
    text.remove_prefix(std::min(content.size() + 1, text.size()));
  }
  return lines;
}

/// Version 0.1.0 marked nothing, so any of its values may be a default. Its files are known by
/// their names, and by tables that it always wrote and that nobody writes together.
bool is_stored_without_marks(const Value& document, const std::filesystem::path& file) {
  constexpr std::array kAlwaysWritten{"description",       "seeds",   "physics_step",
                                      "stop_on_collision", "control", "localizer",
                                      "avoidance",         "log"};
  return (file.stem() == "scenario" || file.stem().string().starts_with("point-")) &&
         std::ranges::all_of(kAlwaysWritten,
                             [&](const char* key) { return document.find(key) != nullptr; });
}

std::set<std::string> restated_keys(const Resolved& resolved) {
  std::set<std::string> keys;
  for (const Resolved::Section& section : resolved.sections) {
    for (const Resolved::Entry& entry : section.entries) {
      if (entry.origin == Resolved::Origin::restated) {
        keys.insert(dotted(section.path, entry.key));
      }
    }
  }
  return keys;
}

using KeyVisit = std::function<void(const std::string& key, Value&)>;

void for_each_key(Value& parent, const std::string& path, const KeyVisit& visit) {
  if (auto* table = parent.as<Value::Table>()) {
    for (auto& [key, value] : *table) {
      visit(dotted(path, key), value);
      for_each_key(value, dotted(path, key), visit);
    }
  } else if (auto* array = parent.as<Value::Array>()) {
    for (std::size_t i = 0; i < array->size() && (*array)[i].as<Value::Table>() != nullptr; ++i) {
      for_each_key((*array)[i], fmt::format("{}[{}]", path, i), visit);
    }
  }
}

}  // namespace

void flag_stored_defaults(Value& document, const std::filesystem::path& file, std::string_view text,
                          const Fields::Body& describe) {
  const std::set<int> lines = marked_lines(text);
  if (lines.empty() && !is_stored_without_marks(document, file)) {
    return;
  }
  const std::set<std::string> restated = restated_keys(rehearse_document(document, describe));
  for_each_key(document, "", [&](const std::string& key, Value& value) {
    if (value.source == document.source && (lines.empty() || lines.contains(value.line))) {
      value.is_default = restated.contains(key);
    }
  });
}

}  // namespace fuseloop
