#include "sim/world/netpbm.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/format.h>

namespace fuseloop {
namespace {

class NetpbmReader {
 public:
  explicit NetpbmReader(std::string_view bytes) : kind_(bytes[1]), rest_(bytes.substr(2)) {}

  GreyImage read() && {
    const SampleLayout layout = read_header();
    const std::size_t count = layout.width * layout.height * layout.channels;
    const std::vector<std::uint16_t> samples = kind_ == '2' || kind_ == '3'
                                                   ? read_plain(count, layout.maximum)
                                                   : read_binary(count, layout.maximum);
    return to_grey_image(samples, layout);
  }

 private:
  static bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

  void skip_comment() {
    if (rest_.starts_with('#')) {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    }
  }

  void skip_spaces_and_comments() {
    skip_comment();
    while (!rest_.empty() && is_space(rest_.front())) {
      rest_.remove_prefix(1);
      skip_comment();
    }
  }

  std::uint32_t read_integer(std::string_view what, std::uint32_t low, std::uint32_t high) {
    skip_spaces_and_comments();
    require_bytes(1);
    std::uint32_t value = 0;
    const char* begin = rest_.data();
    const char* end = begin + rest_.size();
    const auto [stop, error] = std::from_chars(begin, end, value);
    const bool whole = stop == end || is_space(*stop) || *stop == '#';
    if (error != std::errc{} || !whole || value < low || value > high) {
      const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n"));
      throw ImageFault(fmt::format("has \"{}\" for {}; it must be an integer from {} to {}",
                                   word.substr(0, 20), what, low, high));
    }
    rest_ = {stop, end};
    return value;
  }

  void require_bytes(std::size_t count) const {
    if (rest_.size() < count) {
      throw ImageFault("ends before its last pixel; copy or save it again");
    }
  }

  SampleLayout read_header() {
    constexpr std::uint32_t kLongestSide = std::numeric_limits<std::uint32_t>::max();
    const std::uint32_t width = read_integer("its width", 1, kLongestSide);
    const std::uint32_t height = read_integer("its height", 1, kLongestSide);
    require_image_size(width, height);
    const auto maximum = static_cast<std::uint16_t>(read_integer("its maximum value", 1, 65535));
    return {width, height, kind_ == '3' || kind_ == '6' ? 3U : 1U, maximum};
  }

  std::vector<std::uint16_t> read_plain(std::size_t count, std::uint16_t maximum) {
    require_bytes(2 * count);
    std::vector<std::uint16_t> samples(count);
    for (std::uint16_t& sample : samples) {
      sample = static_cast<std::uint16_t>(read_integer("a pixel", 0, maximum));
    }
    return samples;
  }

  /// One space ends the header. CRLF counts as one if the file's length says so, since the LF
  /// could also be the first pixel.
  void skip_header_end(std::size_t raster_bytes) {
    skip_comment();
    const std::size_t length = rest_.starts_with("\r\n") && rest_.size() > raster_bytes + 1 ? 2 : 1;
    require_bytes(length + raster_bytes);
    rest_.remove_prefix(length);
  }

  std::vector<std::uint16_t> read_binary(std::size_t count, std::uint16_t maximum) {
    const bool wide = maximum > 255;
    skip_header_end(wide ? 2 * count : count);
    const auto byte = [this](std::size_t index) { return static_cast<std::uint8_t>(rest_[index]); };
    std::vector<std::uint16_t> samples(count);
    for (std::size_t index = 0; index < count; ++index) {
      samples[index] = static_cast<std::uint16_t>(wide ? 256 * byte(2 * index) + byte(2 * index + 1)
                                                       : byte(index));
    }
    if (const std::uint16_t brightest = std::ranges::max(samples); brightest > maximum) {
      throw ImageFault(
          fmt::format("has a pixel of {}, above its maximum value of {}", brightest, maximum));
    }
    return samples;
  }

  char kind_;
  std::string_view rest_;
};

}  // namespace

bool is_netpbm(std::string_view bytes) {
  const std::string_view magic = bytes.substr(0, 2);
  return magic == "P2" || magic == "P3" || magic == "P5" || magic == "P6";
}

GreyImage decode_netpbm(std::string_view bytes) { return NetpbmReader(bytes).read(); }

}  // namespace fuseloop
