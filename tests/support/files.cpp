#include "tests/support/files.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "tests/support/catch.hpp"

namespace fuseloop::test {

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
