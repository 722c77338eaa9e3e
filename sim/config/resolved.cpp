#include "sim/config/resolved.hpp"

#include <fmt/format.h>

#include "sim/config/toml.hpp"

namespace fuseloop {

void Resolved::set(std::string_view key, std::string value) {
  Entry& entry = *std::ranges::find(sections.front().entries, key, &Entry::key);
  if (entry.value != value) {
    entry.value = std::move(value);
    entry.origin = Origin::chosen;
  }
}

void Resolved::copy_inputs(const std::filesystem::path& folder) {
  Copies copies;
  copy_inputs(folder, copies);
}

void Resolved::copy_inputs(const std::filesystem::path& folder, Copies& copies) {
  for (Section& section : sections) {
    for (Entry& entry : section.entries) {
      if (entry.file.empty()) {
        continue;
      }
      const auto [copy, is_new] = copies.try_emplace(entry.file);
      if (is_new) {
        // A folder each, since two inputs may have one name.
        const std::filesystem::path own_folder = folder / "inputs" / std::to_string(copies.size());
        std::filesystem::create_directories(own_folder);
        copy->second = entry.copy(entry.file, own_folder);
      }
      entry.file = copy->second;
      entry.value = toml_string(entry.file.lexically_relative(folder).string());
    }
  }
}

std::string Resolved::to_toml() const {
  std::string text;
  for (const Section& section : sections) {
    if (!section.header.empty() && !section.entries.empty()) {
      text += fmt::format("\n{}\n", section.header);
    }
    for (const Entry& entry : section.entries) {
      text += fmt::format("{} = {}", entry.key, entry.value);
      text += entry.origin == Origin::by_default ? fmt::format("  {}\n", kDefaultMark) : "\n";
    }
  }
  return text;
}

}  // namespace fuseloop
