// Scratch folders, and the places where tests find their inputs.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace fuseloop::test {

/// A new empty folder that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file, and any folders above it. Returns its path.
  std::filesystem::path write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

std::filesystem::path source_path(std::string_view relative);

/// A path below the public data in FUSELOOP_DATA. Without that, reports the test as skipped.
std::optional<std::filesystem::path> public_data(std::string_view relative);

}  // namespace fuseloop::test
