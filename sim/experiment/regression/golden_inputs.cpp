#include "sim/experiment/regression/golden_inputs.hpp"

#include <set>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/config/problems.hpp"
#include "sim/config/spelling.hpp"
#include "sim/config/toml.hpp"
#include "sim/experiment/identity.hpp"
#include "sim/world/ros_map_yaml.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kLongestInput = 100;
constexpr std::size_t kMostListedChanges = 5;

bool reaches_runs(const Resolved::Section& section, const Resolved::Entry& entry) {
  static const std::set<std::string_view> unused{"format", "description", "seed", "seeds"};
  return section.path.empty() ? !unused.contains(entry.key) : !section.path.starts_with("expect[");
}

std::string file_input(const std::filesystem::path& file) {
  Fingerprint content;
  content.add_file(file);
  if (const std::string type = file.extension();
      is_same_word(type, ".yaml") || is_same_word(type, ".yml")) {
    try {
      content.add_file(read_ros_map_yaml(file).image);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is no map, and has no image.
    }
  }
  return toml_string(fmt::format("a file with hash {:.8}", content.text()));
}

std::string input_text(const Resolved::Entry& entry) {
  if (!entry.file.empty()) {
    return file_input(entry.file);
  }
  if (entry.value.size() > kLongestInput) {
    Fingerprint content;
    content.add(entry.value);
    return toml_string(fmt::format("a long value with hash {:.8}", content.text()));
  }
  // As it will read back, where -0 is 0.
  static const auto source = std::make_shared<const Source>();
  return inline_toml(parse_toml_value(entry.key, entry.value, source));
}

template <typename Visit>
void for_each_input(const Resolved& resolved, Visit visit) {
  for (const Resolved::Section& section : resolved.sections) {
    for (const Resolved::Entry& entry : section.entries) {
      if (reaches_runs(section, entry)) {
        visit(dotted(section.path, entry.key), entry);
      }
    }
  }
}

}  // namespace

GoldenInputs golden_inputs(const Resolved& resolved) {
  GoldenInputs inputs;
  for_each_input(resolved, [&](const std::string& key, const Resolved::Entry& entry) {
    inputs.emplace(key, input_text(entry));
  });
  return inputs;
}

std::vector<std::string> changed_inputs(const GoldenInputs& recorded, const Resolved& resolved) {
  GoldenInputs gone = recorded;
  std::vector<std::string> lines;
  std::vector<std::string> defaults;
  for_each_input(resolved, [&](const std::string& key, const Resolved::Entry& entry) {
    const auto before = gone.extract(key);
    const std::string now = input_text(entry);
    if (entry.origin != Resolved::Origin::by_default) {
      if (!before || before.mapped() != now) {
        lines.push_back(fmt::format("{}: {} -> {}", key, before ? before.mapped() : "none", now));
      }
    } else if (before && before.mapped() != now) {
      defaults.push_back(fmt::format("{}: {} -> {} (default)", key, before.mapped(), now));
    }
  });
  for (const auto& [key, before] : gone) {
    lines.push_back(fmt::format("{}: {} -> none", key, before));
  }
  std::ranges::move(defaults, std::back_inserter(lines));
  if (const std::size_t count = lines.size(); count > kMostListedChanges + 1) {
    lines.resize(kMostListedChanges);
    lines.push_back(fmt::format("and {} more changed inputs", count - kMostListedChanges));
  }
  return lines;
}

}  // namespace fuseloop
