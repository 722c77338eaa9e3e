#include "sim/trace/png.hpp"

#include <stb_image_write.h>

namespace fuseloop {

std::string to_png(const Image& image) {
  std::vector<Colour> pixels;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      pixels.push_back(image.at(x, y));
    }
  }
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &bytes, image.width(), image.height(), 3, pixels.data(), 0);
  return bytes;
}

}  // namespace fuseloop
