#include "fusion/tracking/colour_kernel.hpp"

#include "tests/support/images.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

/// The naive twin: every question is answered from the image, a pixel at a time.
struct NaiveLabels {
  const Image& image;
  std::span<const ColourBin> bins;

  int count(PixelBox box, unsigned wanted) const {
    int count = 0;
    for (int x = box.left; x < box.right; ++x) {
      for (int y = box.top; y < box.bottom; ++y) {
        const auto bin =
            std::ranges::find_if(bins, [&](auto b) { return b.contains(image.at(x, y)); });
        count += bin != bins.end() && (wanted >> (bin - bins.begin()) & 1) != 0 ? 1 : 0;
      }
    }
    return count;
  }

  BinCounts histogram(PixelBox box) const {
    BinCounts counts{};
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
      counts[bin] = count(box, 1U << bin);
    }
    return counts;
  }
};

std::vector<ColourBin> overlapping_bins(std::size_t count, RandomStream& random) {
  std::vector<ColourBin> bins(count);
  for (ColourBin& bin : bins) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      bin.low[channel] = static_cast<std::uint8_t>(random.uniform(0, 110));
      bin.high[channel] = static_cast<std::uint8_t>(random.uniform(150, 256));
    }
  }
  return bins;
}

TEST_CASE("the tracker's kernels match their naive twin on every instruction set") {
  const auto size = GENERATE(std::array{17, 64, 8}, std::array{30, 131, 3}, std::array{900, 19, 8});
  const int width = size[0];
  const int height = size[1];
  RandomStream random(1, "kernel");
  const Image image = random_image(width, height, random);
  const std::vector<ColourBin> bins = overlapping_bins(static_cast<std::size_t>(size[2]), random);
  const PixelBox box{2, 3, width - 1, height - 2};
  constexpr BinSet kWanted = 0b11111101;

  const NaiveLabels naive{image, bins};
  const BinCounts in_image = naive.histogram({0, 0, width, height});
  const BinCounts in_box = naive.histogram(box);
  std::vector<int> by_column(static_cast<std::size_t>(width));
  std::ranges::generate(by_column, [&, x = -1]() mutable {
    ++x;
    return naive.count({x, 0, x + 1, height}, kWanted);
  });
  std::vector<int> by_row(static_cast<std::size_t>(height));
  std::ranges::generate(by_row, [&, y = -1]() mutable {
    ++y;
    return std::min(naive.count({box.left, y, box.right, y + 1}, kWanted), 255);
  });
  REQUIRE(in_box[2] > 0);

  for_each_vector_target([&] {
    Plane labels = random_image(width, height, random).channels[0];
    CHECK(label_pixels(image, bins, labels) == in_image);
    CHECK(count_labels(labels, box, bins.size()) == in_box);
    std::vector<int> columns(by_column.size());
    count_by_column(labels, kWanted, columns);
    CHECK(columns == by_column);
    Plane rows(1, height);
    count_by_row(labels, kWanted, box.left, box.right, rows);
    CHECK(levels_of(rows) == by_row);
  });
}

}  // namespace
}  // namespace fuseloop::test
