#include "fusion/tracking/colour_model.hpp"

#include <numeric>

namespace fuseloop {
namespace {

/// A colour with less of the poster than this is a blur between two others.
constexpr double kLeastShare = 0.04;

using MeanColour = std::array<double, 3>;

/// Wide enough for shade, haze and noise. These seldom peak together, so each gets less than its
/// worst.
ColourBin bin_around(const MeanColour& centre, double noise) {
  constexpr double kShade = 0.15;
  constexpr double kHaze = 17;
  ColourBin bin;
  for (std::size_t channel = 0; channel < centre.size(); ++channel) {
    const double reach = kShade * centre[channel] + kHaze + 1.5 * 255 * noise;
    bin.low[channel] = static_cast<std::uint8_t>(std::max(centre[channel] - reach, 0.0));
    bin.high[channel] = static_cast<std::uint8_t>(std::min(centre[channel] + reach, 255.0));
  }
  return bin;
}

std::vector<Colour> sample_colours(const FirstView& view) {
  constexpr int kSide = 24;
  const PixelBox& box = view.box;
  std::vector<Colour> samples;
  for (int i = 0; i < kSide; ++i) {
    for (int j = 0; j < kSide; ++j) {
      samples.push_back(
          view.image.at(box.left + i * box.width() / kSide, box.top + j * box.height() / kSide));
    }
  }
  return samples;
}

/// Mean shift from one sample to the colour that it belongs to.
ColourBin settle(Colour seed, std::span<const Colour> samples, double noise) {
  ColourBin bin{seed, seed};
  for (int step = 0; step < 4; ++step) {
    MeanColour mean{};
    double members = 0;
    for (const Colour sample : samples) {
      if (bin.contains(sample)) {
        std::ranges::transform(mean, sample, mean.begin(), std::plus{});
        ++members;
      }
    }
    for (double& level : mean) {
      level /= std::max(members, 1.0);
    }
    bin = bin_around(mean, noise);
  }
  return bin;
}

std::vector<ColourBin> learn_bins(const FirstView& view, double noise) {
  std::vector<Colour> samples = sample_colours(view);
  const double enough = kLeastShare * static_cast<double>(samples.size());
  std::vector<ColourBin> bins;
  ColourBin bin;
  while (!samples.empty() && bins.size() < kMostBins) {
    bin = settle(samples.back(), samples, noise);
    const auto is_member = [&](Colour sample) { return bin.contains(sample); };
    samples.pop_back();
    if (static_cast<double>(std::ranges::count_if(samples, is_member)) >= enough) {
      bins.push_back(bin);
      std::erase_if(samples, is_member);
    }
  }
  return bins.empty() ? std::vector{bin} : bins;
}

}  // namespace

double histogram_intersection(std::span<const double> model, std::span<const double> image) {
  const double common =
      std::inner_product(model.begin(), model.end(), image.begin(), 0.0, std::plus{},
                         [](double a, double b) { return std::min(a, b); });
  return common / std::accumulate(model.begin(), model.end(), 0.0);
}

Histogram shares_of(const BinCounts& counts, double area) {
  Histogram shares{};
  std::ranges::transform(counts, shares.begin(), [&](int count) { return count / area; });
  shares.back() = 1 - std::accumulate(counts.begin(), counts.end(), 0) / area;
  return shares;
}

ColourModel::ColourModel(const FirstView& view, double noise) : bins(learn_bins(view, noise)) {
  Plane labels(view.image.width(), view.image.height());
  label_pixels(view.image, bins, labels);
  BinCounts counts = count_labels(labels, view.box, bins.size());
  for (int& count : std::span(counts).first(bins.size())) {
    count = std::max(count, 1);
  }
  shares = shares_of(counts, std::accumulate(counts.begin(), counts.end(), 0));
}

}  // namespace fuseloop
