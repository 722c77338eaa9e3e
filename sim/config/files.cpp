#include "sim/config/files.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {

std::ifstream open_file(const std::filesystem::path& file, std::size_t max_bytes) {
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
  std::ifstream stream(file, std::ios::binary);
  return stream;
}

void read_exactly(std::ifstream& stream, const std::filesystem::path& file, std::span<char> bytes) {
  if (!stream.read(bytes.data(), std::ssize(bytes))) {
    throw InputError(fmt::format("{}: cannot be read: {}", file.string(),
                                 stream.eof() ? "it has become shorter" : std::strerror(errno)));
  }
}

std::string read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  std::ifstream stream = open_file(file, max_bytes);
  std::string content(file_size(file), '\0');
  read_exactly(stream, file, content);
  return content;
}

}  // namespace fuseloop
