#include "sim/storage/text_file.hpp"

#include <cmath>
#include <cstring>

#include <fmt/compile.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kFlushSize = std::size_t{1} << 16;

/// Spreadsheets may drop spaces first.
bool could_be_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && text.find_first_of("=+-@\t\r\n") == first;
}

}  // namespace

TextFile::TextFile(std::filesystem::path path)
    : path_(std::move(path)), stream_(path_, std::ios::binary) {
  flush();
}

void TextFile::write(std::string_view text) {
  buffer_.append(text);
  if (buffer_.size() >= kFlushSize) {
    flush();
  }
}

void TextFile::write_row(double first, std::span<const double> rest, char separator) {
  fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), first);
  for (const double value : rest) {
    buffer_.push_back(separator);
    if (!std::isnan(value)) {
      fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), value + 0.0);
    }
  }
  write("\n");
}

void TextFile::close() {
  flush();
  stream_.close();
  require_written();
}

void TextFile::flush() {
  stream_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size())).flush();
  require_written();
  buffer_.clear();
}

void TextFile::require_written() const {
  if (!stream_) {
    throw InputError(
        fmt::format("{}: cannot be written: {}", path_.string(), std::strerror(errno)));
  }
}

std::string csv_cell(std::string_view text) {
  const bool formula = could_be_formula(text);
  if (!formula && text.find_first_of(",;\t\"\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string cell = formula ? "\"'" : "\"";
  for (const char letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell + '"';
}

std::string text_of_csv_cell(std::string_view field) {
  const bool formula = field.starts_with('\'') && could_be_formula(field.substr(1));
  std::string text;
  for (std::size_t at = formula ? 1 : 0; at < field.size(); at += field[at] == '"' ? 2U : 1U) {
    text += field[at];
  }
  return text;
}

}  // namespace fuseloop
