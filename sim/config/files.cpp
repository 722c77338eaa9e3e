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

void write_file(const std::filesystem::path& file, std::string_view content) {
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << content << std::flush)) {
    throw InputError(fmt::format("{}: cannot be written: {}", file.string(), std::strerror(errno)));
  }
}

void replace_file(const std::filesystem::path& file, std::string_view content) {
  remove(file);
  write_file(file, content);
}

void require_unused_folder(const std::filesystem::path& folder) {
  if (folder.empty()) {
    throw InputError("--out needs the name of a folder");
  }
  if (exists(folder) && !(is_directory(folder) && std::filesystem::is_empty(folder))) {
    throw InputError(folder.string() + ": already exists; --out needs a new or an empty folder");
  }
}

}  // namespace fuseloop
