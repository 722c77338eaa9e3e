#include "sim/experiment/regression/discovery.hpp"

#include <set>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"
#include "sim/experiment/regression/golden.hpp"
#include "sim/experiment/sweep/folder.hpp"

namespace fuseloop {
namespace {

using PathSet = std::set<std::filesystem::path>;

bool is_toml(const std::filesystem::path& file) {
  return is_same_word(file.extension().string(), ".toml");
}

bool is_hidden(const std::filesystem::path& path) {
  return path.filename().string().starts_with('.');
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

class SuiteFinder {
 public:
  explicit SuiteFinder(const Bundle& bundle) : bundle_(bundle) {}

  void add(const std::string& path) {
    if (std::filesystem::is_directory(path)) {
      bundle_.refuse_ambiguous(path);
      add_folder(path);
      return;
    }
    try {
      add_named_file(bundle_.find_scenario(path));
    } catch (const InputError&) {
      if (path.empty() || !is_directory(bundle_.scenarios() / path)) {
        throw;
      }
      add_folder(bundle_.scenarios() / path);
    }
  }

  const Suite& suite() const { return suite_; }

 private:
  /// A link to a file is a scenario of its own, with its own inputs and golden result beside it.
  bool is_new(const std::filesystem::path& file) {
    return seen_.insert(canonical(folder_of(file)) / file.filename()).second;
  }

  void add_file(const std::filesystem::path& file) {
    if (is_new(file)) {
      suite_.files.push_back(file);
    }
  }

  void add_named_file(const std::filesystem::path& file) {
    add_file(file);
    if (!exists(Golden::file_for(file))) {
      add_orphans(folder_of(file));
    }
  }

  void add_folder(const std::filesystem::path& folder) {
    if (PathSet visited; search(folder, visited) == 0) {
      throw InputError(folder.string() + ": has no scenario, so there is nothing to test");
    }
  }

  /// Returns how many scenarios it found.
  std::size_t search(const std::filesystem::path& folder, PathSet& visited) {
    if (!visited.insert(canonical(folder)).second) {
      return 0;
    }
    std::size_t found = 0;
    for (const auto& path : PathSet(std::filesystem::directory_iterator(folder), {})) {
      std::error_code broken_link;
      const bool is_folder = is_directory(path, broken_link);
      if (!is_folder && !is_toml(path) && !broken_link) {
        continue;
      }
      if (const std::string why = reason_to_skip(path, is_folder); !why.empty()) {
        suite_.skipped.push_back(path.string() + ": " + why);
      } else if (is_folder) {
        found += search(path, visited);
      } else {
        add_file(path);
        ++found;
      }
    }
    add_orphans(folder);
    return found;
  }

  /// A broken file counts as a scenario, so that it is reported as one.
  std::string reason_to_skip(const std::filesystem::path& path, bool is_folder) const {
    if (is_hidden(path)) {
      return "hidden";
    }
    if (is_folder) {
      return SweepFolder::holds_sweep(path) ? "a sweep folder" : "";
    }
    if (!is_toml(path)) {
      return "a link to nothing";
    }
    try {
      return is_sweep_document(read_scenario_document(path, bundle_)) ? "a sweep file" : "";
    } catch (const InputError&) {
      return "";
    }
  }

  void add_orphans(const std::filesystem::path& folder) {
    if (!searched_for_orphans_.insert(canonical(folder)).second) {
      return;
    }
    const PathSet entries(std::filesystem::directory_iterator(folder), {});
    PathSet unclaimed = entries;
    for (const std::filesystem::path& path : entries) {
      if (is_toml(path) && unclaimed.contains(Golden::file_for(path)) &&
          reason_to_skip(path, false).empty()) {
        unclaimed.erase(Golden::file_for(path));
      }
    }
    std::ranges::copy_if(unclaimed, std::back_inserter(suite_.orphans),
                         [](const auto& path) { return !is_hidden(path) && Golden::is_in(path); });
  }

  const Bundle& bundle_;
  Suite suite_;
  PathSet seen_;
  PathSet searched_for_orphans_;
};

}  // namespace

Suite discover_scenarios(std::span<const std::string> paths, const Bundle& bundle) {
  SuiteFinder finder(bundle);
  for (const std::string& path : paths) {
    finder.add(path);
  }
  return finder.suite();
}

}  // namespace fuseloop
