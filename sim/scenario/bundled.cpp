#include "sim/scenario/bundled.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"

namespace fuseloop {

namespace fs = std::filesystem;

fs::path share_folder() {
  const fs::path beside =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/fuseloop";
  return linked_share == nullptr || exists(beside) ? beside : linked_share;
}

std::vector<std::string> bundled_names() {
  const fs::path folder = bundled_folder();
  std::vector<std::string> names;
  std::error_code none_installed;
  for (const auto& entry : fs::recursive_directory_iterator(folder, none_installed)) {
    if (entry.path().extension() == ".toml") {
      names.push_back(entry.path().lexically_relative(folder).replace_extension().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

fs::path find_scenario(const std::string& name_or_path, const fs::path& folder) {
  const fs::path path = folder / name_or_path;
  std::error_code unreadable;
  for (const fs::path& file : {path, fs::path(path) += ".toml"}) {
    if (fs::exists(file, unreadable) && !fs::is_directory(file, unreadable)) {
      return file;
    }
  }

  const std::vector<std::string> names = bundled_names();
  for (const std::string& name : names) {
    if (name == name_or_path || fs::path(name).filename() == name_or_path) {
      return bundled_folder() / (name + ".toml");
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
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw InputError(fmt::format("{}: there is no such file or bundled scenario{}", path.string(),
                               known.empty() ? ""
                                             : fmt::format("; the nearest bundled one is {}",
                                                           nearest_word(name_or_path, known))));
}

}  // namespace fuseloop
