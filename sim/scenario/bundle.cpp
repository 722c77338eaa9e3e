#include "sim/scenario/bundle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"

namespace fuseloop {

namespace fs = std::filesystem;

Bundle::Bundle(const char* linked_share)
    : share_(fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/fuseloop") {
  if (linked_share != nullptr && !exists(share_)) {
    share_ = linked_share;
  }
}

std::vector<std::string> Bundle::names() const {
  const fs::path folder = scenarios();
  std::vector<std::string> found;
  std::error_code none_installed;
  for (const auto& entry : fs::recursive_directory_iterator(folder, none_installed)) {
    if (entry.path().extension() == ".toml") {
      found.push_back(entry.path().lexically_relative(folder).replace_extension().string());
    }
  }
  std::ranges::sort(found);
  return found;
}

void Bundle::refuse_ambiguous(const std::string& name_or_path) const {
  const fs::path stored = fs::path(name_or_path) / "scenario.toml";
  if (std::error_code unreadable; !fs::is_regular_file(stored, unreadable)) {
    return;
  }
  if (const fs::path file = find_scenario(name_or_path, {}); file != stored) {
    throw InputError(
        fmt::format("{0}: may mean the run folder {0}/ or the scenario {1}; write one of those",
                    name_or_path, file.string()));
  }
}

fs::path Bundle::find_scenario(const std::string& name_or_path) const {
  refuse_ambiguous(name_or_path);
  return find_scenario(name_or_path, {});
}

fs::path Bundle::find_scenario(const std::string& name_or_path, const fs::path& folder) const {
  const fs::path path = folder / name_or_path;
  std::error_code unreadable;
  for (const fs::path& file : {path, fs::path(path) += ".toml"}) {
    if (fs::exists(file, unreadable) && !fs::is_directory(file, unreadable)) {
      return file;
    }
  }

  const std::vector<std::string> bundled = names();
  for (const std::string& name : bundled) {
    if (name == name_or_path || fs::path(name).filename() == name_or_path) {
      return scenarios() / (name + ".toml");
    }
  }
  if (fs::is_regular_file(path / "scenario.toml", unreadable)) {
    return path / "scenario.toml";
  }
  if (fs::is_directory(path, unreadable)) {
    throw InputError(path.string() + ": is a folder, not a scenario file or a run folder");
  }
  if (const fs::path meant = fs::path(path).replace_extension(".toml"); exists(meant, unreadable)) {
    throw InputError(
        fmt::format("{}: there is no such file, but there is {}", path.string(), meant.string()));
  }
  const std::vector<std::string_view> known(bundled.begin(), bundled.end());
  throw InputError(fmt::format("{}: there is no such file or bundled scenario{}", path.string(),
                               known.empty() ? ""
                                             : fmt::format("; the nearest bundled one is {}",
                                                           nearest_word(name_or_path, known))));
}

}  // namespace fuseloop
