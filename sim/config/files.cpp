#include "sim/config/files.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {

std::string read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  std::error_code error;
  if (is_other(status(file, error))) {
    throw InputError(file.string() + ": is a pipe or a device; save its content as a file");
  }
  const std::size_t size = std::filesystem::file_size(file, error);
  if (error) {
    throw InputError(fmt::format("{}: cannot be read: {}", file.string(), error.message()));
  }
  if (size > max_bytes) {
    throw InputError(fmt::format("{}: is larger than the limit of {} MiB", file.string(),
                                 max_bytes / kMebibyte));
  }
  std::string content(size, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(content.data(), static_cast<std::streamsize>(size))) {
    throw InputError(fmt::format("{}: cannot be read: {}", file.string(), std::strerror(errno)));
  }
  return content;
}

}  // namespace fuseloop
