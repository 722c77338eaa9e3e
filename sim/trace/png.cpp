#include "sim/trace/png.hpp"

// A copy for this file alone, which cannot clash with a user's.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace fuseloop {

std::string to_png(const Image& image) {
  std::vector<Colour> pixels;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      pixels.push_back(image.at(x, y));
    }
  }
  return to_png(pixels.data(), image.width(), image.height(), 3);
}

std::string to_png(const void* pixels, int width, int height, int channels) {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &bytes, width, height, channels, pixels, 0);
  return bytes;
}

}  // namespace fuseloop
