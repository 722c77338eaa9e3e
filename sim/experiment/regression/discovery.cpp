#include "sim/experiment/regression/discovery.hpp"

#include <set>

#include "sim/config/input_error.hpp"
#include "sim/experiment/sweep/folder.hpp"
#include "sim/scenario/bundle.hpp"

namespace fuseloop {
namespace {

/// A broken file counts as a scenario, so that it is reported as one.
bool is_scenario_file(const std::filesystem::path& file, const Bundle& bundle) {
  try {
    return file.extension() == ".toml" && !is_sweep_document(read_scenario_document(file, bundle));
  } catch (const InputError&) {
    return true;
  }
}

std::set<std::filesystem::path> scenarios_below(const std::filesystem::path& folder,
                                                const Bundle& bundle) {
  std::set<std::filesystem::path> files;
  for (std::filesystem::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    const std::filesystem::path& path = entry->path();
    if (path.filename().string().starts_with('.') || SweepFolder::holds_sweep(path)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() && is_scenario_file(path, bundle)) {
      files.insert(path);
    }
  }
  if (files.empty()) {
    throw InputError(folder.string() + ": has no scenario, so there is nothing to test");
  }
  return files;
}

std::set<std::filesystem::path> scenarios_meant_by(const std::string& path, const Bundle& bundle) {
  if (std::filesystem::is_directory(path)) {
    return scenarios_below(path, bundle);
  }
  try {
    return {bundle.find_scenario(path)};
  } catch (const InputError&) {
    if (path.empty() || !is_directory(bundle.scenarios() / path)) {
      throw;
    }
    return scenarios_below(bundle.scenarios() / path, bundle);
  }
}

}  // namespace

std::vector<std::filesystem::path> discover_scenarios(std::span<const std::string> paths,
                                                      const Bundle& bundle) {
  std::vector<std::filesystem::path> files;
  std::set<std::filesystem::path> seen;
  for (const std::string& path : paths) {
    for (const std::filesystem::path& file : scenarios_meant_by(path, bundle)) {
      if (seen.insert(weakly_canonical(file)).second) {
        files.push_back(file);
      }
    }
  }
  return files;
}

}  // namespace fuseloop
