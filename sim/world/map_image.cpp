#include "sim/world/map_image.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <memory>
#include <new>

#include <fmt/format.h>

// A copy for this file alone, which cannot clash with a user's.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#include <stb_image.h>

#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "sim/world/netpbm.hpp"

namespace fuseloop {
namespace {

using ImageBytes = std::span<const stbi_uc>;

/// An unsigned field of an image's header, in the given byte order.
std::uint32_t image_header_field(ImageBytes bytes, std::size_t offset, std::size_t size,
                                 std::endian order) {
  if (bytes.size() < offset + size) {
    throw ImageFault("ends within its header; copy or save it again");
  }
  std::uint32_t value = 0;
  for (std::size_t index = 0; index < size; ++index) {
    value = 256 * value + bytes[offset + (order == std::endian::big ? index : size - 1 - index)];
  }
  return value;
}

template <typename Sample>
GreyImage decode_with_stb(ImageBytes bytes,
                          Sample* (*load)(const stbi_uc*, int, int*, int*, int*, int)) {
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<Sample, decltype(&stbi_image_free)> samples(
      load(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channels, 0),
      stbi_image_free);
  if (!samples) {
    const char* reason = stbi_failure_reason();
    throw ImageFault(fmt::format("cannot be decoded ({}); save it again as PNG or PGM",
                                 reason != nullptr && *reason != '\0' ? reason : "damaged"));
  }
  const SampleLayout layout{static_cast<std::size_t>(width), static_cast<std::size_t>(height),
                            static_cast<std::size_t>(channels), std::numeric_limits<Sample>::max()};
  return to_grey_image(
      std::span<const Sample>(samples.get(), layout.width * layout.height * layout.channels),
      layout);
}

GreyImage decode_png(ImageBytes bytes) {
  require_image_size(image_header_field(bytes, 16, 4, std::endian::big),
                     image_header_field(bytes, 20, 4, std::endian::big));
  if (stbi_is_16_bit_from_memory(bytes.data(), static_cast<int>(bytes.size())) != 0) {
    return decode_with_stb(bytes, stbi_load_16_from_memory);
  }
  return decode_with_stb(bytes, stbi_load_from_memory);
}

GreyImage decode_bmp(ImageBytes bytes) {
  const auto field = [bytes](std::size_t offset, std::size_t size) {
    return image_header_field(bytes, offset, size, std::endian::little);
  };
  if (field(14, 4) < 40 || field(30, 4) == 1 || field(30, 4) == 2) {
    throw ImageFault("is a run-length encoded or OS/2 BMP; save it as PNG or PGM");
  }
  const std::uint32_t width = field(18, 4);
  // The height is negative where the top row comes first.
  const std::uint32_t height = std::min(field(22, 4), 0 - field(22, 4));
  require_image_size(width, height);
  // stb_image would make up the missing pixels.
  const std::uint64_t row_bytes = (std::uint64_t{width} * field(28, 2) + 31) / 32 * 4;
  if (bytes.size() < field(10, 4) + row_bytes * height) {
    throw ImageFault("ends before its last pixel; copy or save it again");
  }
  return decode_with_stb(bytes, stbi_load_from_memory);
}

// stb_image could read further formats, but a damaged JPEG can fail one of its assertions.
GreyImage decode_map_image(std::string_view content) {
  const ImageBytes bytes(reinterpret_cast<const stbi_uc*>(content.data()), content.size());
  if (is_netpbm(content)) {
    return decode_netpbm(content);
  }
  if (content.starts_with("\x89PNG\r\n\x1A\n")) {
    return decode_png(bytes);
  }
  if (content.starts_with("BM")) {
    return decode_bmp(bytes);
  }
  throw ImageFault("is not a PGM, PPM, PNG or BMP image; save it as one of those");
}

}  // namespace

std::string read_map_image_bytes(const std::filesystem::path& file) {
  return read_file(file, kLargestDataFile);
}

GreyImage read_map_image(const std::filesystem::path& file) {
  try {
    return decode_map_image(read_map_image_bytes(file));
  } catch (const ImageFault& fault) {
    throw InputError(fmt::format("{}: {}", file.string(), fault.what()));
  } catch (const std::bad_alloc&) {
    throw InputError(fmt::format("{}: does not fit in memory; crop it", file.string()));
  }
}

}  // namespace fuseloop
