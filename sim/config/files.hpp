// Whole-file reading and writing. Failures are InputErrors that name the file and the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace fuseloop {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
/// Of a table or an image.
inline constexpr std::size_t kLargestDataFile = 1024 * kMebibyte;

/// Refuses anything but a regular file of at most `max_bytes`.
std::string read_file(const std::filesystem::path& file, std::size_t max_bytes = 64 * kMebibyte);

void write_file(const std::filesystem::path& file, std::string_view content);

/// For a name of our choosing in a folder that may come from others: a link there is not followed.
void replace_file(const std::filesystem::path& file, std::string_view content);

/// Refuses a folder for --out unless it is new or empty.
void require_unused_folder(const std::filesystem::path& folder);

}  // namespace fuseloop
