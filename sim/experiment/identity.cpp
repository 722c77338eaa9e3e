#include "sim/experiment/identity.hpp"

#include <fmt/format.h>
#include <sleef.h>
#include <xxhash.h>

#include "sim/config/files.hpp"

namespace fuseloop {

void Fingerprint::add(std::string_view text) { hash_ = XXH64(text.data(), text.size(), hash_); }

void Fingerprint::add_file(const std::filesystem::path& file) {
  add(read_file(file, 4096 * kMebibyte));
}

std::string Fingerprint::text() const { return fmt::format("{:016x}", hash_); }

std::string build_fingerprint() {
  static const std::string text = [] {
    Fingerprint fingerprint;
    fingerprint.add_file("/proc/self/exe");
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
