#include "sim/experiment/identity.hpp"

#include <cstring>
#include <fstream>

#include <fmt/format.h>
#include <sleef.h>
#include <xxhash.h>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/experiment/libraries.hpp"

namespace fuseloop {
namespace {

bool is_system_library(const std::filesystem::path& library) {
  const std::string path = weakly_canonical(library);
  return path.starts_with("/lib") || path.starts_with("/usr/lib");
}

}  // namespace

void Fingerprint::add(std::string_view text) { hash_ = XXH64(text.data(), text.size(), hash_); }

void Fingerprint::add_file(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  for (std::string block(kMebibyte, '\0'); stream;) {
    stream.read(block.data(), std::ssize(block));
    add({block.data(), static_cast<std::size_t>(stream.gcount())});
  }
  if (!stream.eof()) {
    throw InputError(fmt::format("{}: cannot be read: {}", file.string(), std::strerror(errno)));
  }
}

std::string Fingerprint::text() const { return fmt::format("{:016x}", hash_); }

std::string build_fingerprint() {
  static const std::string text = [] {
    Fingerprint fingerprint;
    fingerprint.add_file("/proc/self/exe");
    for (const std::filesystem::path& library : loaded_libraries()) {
      if (!is_system_library(library)) {
        fingerprint.add_file(library);
      }
    }
    return fingerprint.text();
  }();
  return text;
}

std::string_view digest_platform() {
  static const std::string platform =
      fmt::format(FUSELOOP_PLATFORM ", SLEEF {}.{}", SLEEF_VERSION_MAJOR, SLEEF_VERSION_MINOR);
  return platform;
}

}  // namespace fuseloop
