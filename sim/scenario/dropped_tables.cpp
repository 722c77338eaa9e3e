#include "sim/scenario/dropped_tables.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fuseloop {
namespace {

constexpr std::size_t kMostNamedTables = 3;

/// An entry stands in for an inherited one that has the same text here.
std::string subject_of(const Value& table) {
  if (table.find("outcome") != nullptr) {
    return "outcome";
  }
  for (const char* key : {"metric", "signal"}) {
    if (const Value* name = table.find(key)) {
      return inline_toml(*name);
    }
  }
  const Value* action = table.find("do");
  return inline_toml(action != nullptr ? *action : table);
}

std::vector<std::string> dropped_entries(const Value& list, const Value& inherited) {
  std::set<std::string> kept;
  for (const Value& table : *list.as<Value::Array>()) {
    kept.insert(subject_of(table));
  }
  std::vector<std::string> dropped;
  for (const Value& table : *inherited.as<Value::Array>()) {
    if (!kept.contains(subject_of(table))) {
      dropped.push_back(fmt::format("{:.100} of {}", inline_toml(table), table.place()));
    }
  }
  if (const std::size_t count = dropped.size(); count > kMostNamedTables) {
    dropped.resize(kMostNamedTables);
    dropped.push_back(fmt::format("{} more", count - kMostNamedTables));
  }
  return dropped;
}

}  // namespace

std::vector<std::string> dropped_table_notes(const Value& document) {
  std::vector<std::string> notes;
  for (const char* key : {"expect", "events"}) {
    const Value* newest = document.find(key);
    for (const Value* list = newest; list != nullptr && list->replaced;
         list = list->replaced.get()) {
      const std::vector<std::string> dropped = dropped_entries(*newest, *list->replaced);
      // To replace the list is the whole purpose of varying it.
      if (!dropped.empty() && list->source->layer <= kOverrideLayer) {
        notes.push_back(fmt::format("{}: [[{}]] replaces the inherited list, and so drops {}",
                                    list->place(), key, fmt::join(dropped, " and ")));
      }
    }
  }
  return notes;
}

}  // namespace fuseloop
