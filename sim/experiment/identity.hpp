// What decides whether two results may be mixed or compared.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace fuseloop {

/// A hash of a series of texts.
class Fingerprint {
 public:
  void add(std::string_view text);
  /// Throws InputError.
  void add_file(const std::filesystem::path& file);
  std::string text() const;

 private:
  std::uint64_t hash_ = 0;
};

/// The fingerprint of the running program's file, and of the shared libraries that it has loaded by
/// the first call. The system's own are left out, since the nodes of a cluster may differ in those.
std::string build_fingerprint();

/// Builds that agree in this text are meant to give the same digests.
std::string_view digest_platform();

}  // namespace fuseloop
