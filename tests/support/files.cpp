#include "tests/support/files.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "sim/config/files.hpp"
#include "tests/support/catch.hpp"

namespace fuseloop::test {

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "fuseloop-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot create " + pattern);
  }
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view content) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  write_file(file, content);
  return file;
}

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(FUSELOOP_SOURCE_DIR) / relative;
}

std::optional<std::filesystem::path> public_data(std::string_view relative) {
  const char* folder = std::getenv("FUSELOOP_DATA");
  if (folder == nullptr) {
    WARN("SKIPPED: FUSELOOP_DATA is not set");
    return std::nullopt;
  }
  return std::filesystem::path(folder) / relative;
}

}  // namespace fuseloop::test
