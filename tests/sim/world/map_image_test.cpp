#include "sim/world/map_image.hpp"

#include <string>

#include "sim/config/input_error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace fuseloop::test {
namespace {

using namespace std::string_literals;
using GreyLevels = std::vector<std::uint16_t>;

GreyImage image_from(std::string_view bytes) {
  const ScratchFolder folder;
  return read_map_image(folder.write("image", bytes));
}

std::string image_refusal(std::string_view bytes) {
  try {
    image_from(bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string little_endian(std::size_t value, int size = 4) {
  std::string bytes;
  for (int index = 0; index < size; ++index) {
    bytes += static_cast<char>(value >> (8 * index));
  }
  return bytes;
}

std::string big_endian(std::size_t value) {
  const std::string bytes = little_endian(value);
  return {bytes.rbegin(), bytes.rend()};
}

/// Checksums are left at zero, as the decoder does not read them.
std::string png_chunk(const std::string& type, const std::string& data) {
  return big_endian(data.size()) + type + data + big_endian(0);
}

enum class PngColour : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

/// A PNG of one row, in a stored deflate block.
std::string png_row(std::size_t width, char depth, PngColour colour, const std::string& samples,
                    const std::string& chunks = "") {
  const std::string header =
      big_endian(width) + big_endian(1) + depth + static_cast<char>(colour) + "\0\0\0"s;
  const std::string row = '\0' + samples;
  const std::string stream = "\x78\x01\x01" + little_endian(row.size(), 2) +
                             little_endian(~row.size(), 2) + row + big_endian(0);
  return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + chunks + png_chunk("IDAT", stream) +
         png_chunk("IEND", "");
}

/// A 24-bit BMP, one pixel wide, that stores a black row and then a white one.
std::string bmp_column(int height) {
  return "BM" + little_endian(62) + little_endian(0) + little_endian(54) + little_endian(40) +
         little_endian(1) + little_endian(static_cast<std::size_t>(height)) + little_endian(1, 2) +
         little_endian(24, 2) + std::string(24, '\0') + "\0\0\0\0\xFF\xFF\xFF\0"s;
}

TEST_CASE("map images give their grey levels and the level of white") {
  const auto [bytes, white, levels] = GENERATE(table<std::string, int, GreyLevels>({
      {"P2\n# a\n2 # b\n1\n255\n0 # c\r\n205", 255, {0, 205}},
      {"P2 2 1 1 0 1\n", 1, {0, 1}},
      {"P3 1 1 255 10 20 31\n", 765, {61}},
      {"P5\n# a\n2 1\n# b\n255\n\n#", 255, {10, 35}},
      {"P5 2 1 255# a\n\x01\x02", 255, {1, 2}},
      {"P5\r\n2 1\r\n255\r\n\x01\x02", 255, {1, 2}},
      {"P5\r2 1\r255\r\n\x02", 255, {10, 2}},
      {"P5 2 1 100\n\x01\x64", 100, {1, 100}},
      {"P5 2 1 1000\n\x01\x02\x03\xE8", 1000, {258, 1000}},
      {"P6 1 1 65535\n\xFF\xFF\xFF\xFF\0\0"s, 65535, {43690}},
      {png_row(2, 8, PngColour::grey, "\x01\xCD"), 255, {1, 205}},
      {png_row(2, 1, PngColour::grey, "\x80"), 255, {255, 0}},
      {png_row(1, 16, PngColour::grey, "\x01\x02"), 65535, {258}},
      {png_row(1, 8, PngColour::rgb, "\0\xFF\x01"s), 765, {256}},
      {png_row(1, 8, PngColour::palette, "\x01", png_chunk("PLTE", "\1\1\1\2\3\4")), 765, {9}},
      {bmp_column(2), 765, {765, 0}},
      {bmp_column(-2), 765, {0, 765}},
  }));
  CAPTURE(bytes);
  const GreyImage image = image_from(bytes);
  CHECK(image.white == white);
  CHECK(image.levels == levels);
  CHECK(image.transparent.empty());
}

TEST_CASE("alpha marks pixels as transparent and leaves their grey alone") {
  const std::string bytes =
      GENERATE(png_row(2, 8, PngColour::grey_alpha, "\xFF\xFF\x01\xFE"),
               png_row(2, 16, PngColour::grey_alpha, "\xFF\xFF\xFF\xFF\x01\x01\xFF\xFE"),
               png_row(2, 8, PngColour::rgba, "\xFF\xFF\xFF\xFF\1\1\1\0"s),
               png_row(2, 8, PngColour::grey, "\xFF\x01", png_chunk("tRNS", "\0\1"s)),
               png_row(2, 8, PngColour::palette, "\1\0"s,
                       png_chunk("PLTE", "\1\1\1\xFF\xFF\xFF") + png_chunk("tRNS", "\0"s)));
  const GreyImage image = image_from(bytes);
  CHECK(image.transparent == std::vector{false, true});
  CHECK(image.levels.at(0) == image.white);
  CHECK(image.levels.at(1) == image.white / 255);
}

TEST_CASE("a damaged or oversized map image is refused") {
  const auto [bytes, message] = GENERATE(table<std::string, std::string>({
      {"", "is not a PGM, PPM, PNG or BMP image"},
      {"\xFF\xD8\xFF\xE0", "is not a PGM, PPM, PNG or BMP image"},
      {"P5 2 2 255\nabc", "ends before its last pixel"},
      {"P5 2 1 256\nabc", "ends before its last pixel"},
      {"P2 2 2 255\n100 100 100\n", "ends before its last pixel"},
      {"P5 20000 20000 255\n", "ends before its last pixel"},
      {"P5 0 2 255\n", R"(has "0" for its width)"},
      {"P5 1 -1 255\n", R"(has "-1" for its height)"},
      {"P5 1 1 0\na", R"(has "0" for its maximum value)"},
      {"P2 1 1 100 101", R"(has "101" for a pixel; it must be an integer from 0 to 100)"},
      {"P2 1 1 100 0.5", R"(has "0.5" for a pixel)"},
      {"P5 1 1 100\n\x65", "has a pixel of 101, above its maximum value of 100"},
      {"P5 20000 20001 255\n",
       "has 20000 x 20001 pixels; a map needs at least one, and at most 400"},
      {png_row(400'000'001, 8, PngColour::grey, "a"), "has 400000001 x 1 pixels"},
      {png_row(9, 8, PngColour::grey, "a"), "cannot be decoded"},
      {bmp_column(400'000'001), "has 1 x 400000001 pixels"},
      {bmp_column(3), "ends before its last pixel"},
      {"BM", "ends within its header"},
  }));
  CHECK_THAT(image_refusal(bytes), has_text("image: " + message));
}

TEST_CASE("a map image that is cut short anywhere is refused") {
  const std::string bytes =
      GENERATE("P5 2 2 255\nabcd"s, png_row(2, 8, PngColour::grey, "ab"), bmp_column(2));
  // A PNG is whole without its last checksum.
  const std::size_t needed = bytes.size() - (bytes[1] == 'P' ? 4 : 0);
  for (std::size_t length = 0; length < needed; ++length) {
    CHECK_THROWS_AS(image_from(bytes.substr(0, length)), InputError);
  }
}

#if defined(__clang__) || __GNUC__ >= 12
TEST_CASE("a pixel that lies beyond its palette is black") {
  const GreyImage image = read_map_image(source_path("tests/sim/world/short_palette.png"));
  CHECK(image.levels.at(2) > 0);
  CHECK(image.levels.at(3) == 0);
}
#endif

}  // namespace
}  // namespace fuseloop::test
