#include "sim/config/problems.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"
#include "sim/config/toml.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostProblems = 50;
constexpr std::size_t kMostHomes = 3;

std::set<std::string_view> tables_with(std::string_view key, const Resolved& resolved) {
  std::set<std::string_view> headers;
  for (const auto& [header, path, entries] : resolved.sections) {
    if (headers.size() < kMostHomes &&
        std::ranges::find(entries, key, &Resolved::Entry::key) != entries.end()) {
      headers.insert(header);
    }
  }
  return headers;
}

}  // namespace

std::string dotted(std::string_view table, std::string_view key) {
  return table.empty() ? toml_key(key) : fmt::format("{}.{}", table, toml_key(key));
}

void Problems::add(const Value& where, std::string message) {
  if (problems_.size() == kMostProblems) {
    ++unlisted_;
    return;
  }
  problems_.push_back({{where.source->layer, where.line}, std::move(message), {}});
}

void Problems::add_unknown_key(const Value& where, std::string_view table, std::string_view key,
                               const std::vector<std::string_view>& allowed) {
  if (problems_.size() == kMostProblems) {
    ++unlisted_;
    return;
  }
  add(where, fmt::format("{}: {}: unknown key; the nearest is {}\n    allowed here: {}",
                         where.place(), dotted(table, key.substr(0, kLongestKey)),
                         nearest_word(key, allowed), fmt::join(allowed, ", ")));
  problems_.back().unknown_key = key;
}

void Problems::throw_if_any(const std::vector<std::string_view>& top_keys,
                            const Resolved& resolved) const {
  if (problems_.empty()) {
    return;
  }
  std::vector<Problem> sorted = problems_;
  std::ranges::stable_sort(sorted, {}, &Problem::layer_and_line);
  std::vector<std::string> lines;
  for (const Problem& problem : sorted) {
    lines.push_back(problem.message);
    if (std::ranges::find(top_keys, problem.unknown_key) != top_keys.end()) {
      lines.push_back(fmt::format("    {} belongs at the top of the file", problem.unknown_key));
    } else if (const auto homes = tables_with(problem.unknown_key, resolved); !homes.empty()) {
      lines.push_back(fmt::format("    there is a key {} in {}", problem.unknown_key,
                                  fmt::join(homes, " and ")));
    }
  }
  if (unlisted_ > 0) {
    lines.push_back(fmt::format("and at least {} more", unlisted_));
  }
  throw InputError(fmt::to_string(fmt::join(lines, "\n")));
}

}  // namespace fuseloop
