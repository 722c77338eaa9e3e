#include "sim/config/csv_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

/// A line's fields take many times its own size.
constexpr std::size_t kLongestLine = kMebibyte;
/// Such a line, its CRLF, and a byte that shows whether more follows.
constexpr std::size_t kLookAhead = kLongestLine + 3;
constexpr std::string_view kLineTooLong = "a line may have at most 1 MiB";

}  // namespace

CsvReader::CsvReader(std::filesystem::path file, std::size_t max_bytes)
    : file_(std::move(file)),
      stream_(open_file(file_, max_bytes)),
      unread_bytes_(file_size(file_)) {
  fill_window();
  if (constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
      window_.starts_with(kByteOrderMark)) {
    scanner_ = CsvScanner(scanner_.rest().substr(kByteOrderMark.size()));
  }
}

CsvScanner CsvReader::peek() {
  fill_window();
  return scanner_;
}

std::string_view CsvReader::read_line() {
  fill_window();
  return scanner_.read_line();
}

const CsvFields& CsvReader::read_record(char separator) {
  const CsvScanner start = peek();
  if (!scanner_.read_record(separator, fields_)) {
    refuse(start.line(), fmt::format("a quote in {} is not closed at the end of its field; close "
                                     "it, and double any quote inside the field",
                                     csv_excerpt(CsvScanner(start).read_line())));
  }
  if (scanner_.done() && unread_bytes_ > 0) {
    refuse(start.line(), kLineTooLong);
  }
  return fields_;
}

void CsvReader::refuse(int line, std::string_view problem) const {
  throw InputError(fmt::format("{}:{}: {}", file_.string(), line, problem));
}

void CsvReader::fill_window() {
  const std::size_t kept = scanner_.rest().size();
  if (kept >= kLookAhead || unread_bytes_ == 0) {
    return;
  }
  const std::size_t added = std::min<std::uintmax_t>(unread_bytes_, 2 * kLookAhead - kept);
  window_.erase(0, window_.size() - kept);
  window_.resize(kept + added);
  read_exactly(stream_, file_, std::span(window_).subspan(kept));
  unread_bytes_ -= added;
  scanner_ = CsvScanner(window_, scanner_.line());
  if (window_.find('\0') != std::string::npos) {
    refuse(line(),
           "the file has zero bytes in it, as UTF-16 text and workbooks do; save it as CSV in "
           "UTF-8");
  }
  refuse_endless_lines();
}

void CsvReader::refuse_endless_lines() const {
  const std::string_view text = window_;
  for (std::size_t start = 0; text.size() - start > kLongestLine;) {
    const std::size_t last_end = text.substr(start, kLongestLine + 1).find_last_of("\r\n");
    if (last_end == std::string_view::npos) {
      CsvScanner before(text.substr(0, start), line());
      while (!before.done()) {
        before.read_line();
      }
      refuse(before.line(), kLineTooLong);
    }
    start += last_end + 1;
  }
}

}  // namespace fuseloop
