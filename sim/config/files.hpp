// Reading files. Failures are InputErrors that name the file and the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <span>
#include <string>

namespace fuseloop {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
/// Of a table or an image.
inline constexpr std::size_t kLargestDataFile = 1024 * kMebibyte;

/// Refuses anything but a regular file of at most `max_bytes`.
std::ifstream open_file(const std::filesystem::path& file, std::size_t max_bytes);
void read_exactly(std::ifstream& stream, const std::filesystem::path& file, std::span<char> bytes);

/// Both, for the whole file.
std::string read_file(const std::filesystem::path& file, std::size_t max_bytes = 64 * kMebibyte);

}  // namespace fuseloop
