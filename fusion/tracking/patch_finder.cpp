#include "fusion/tracking/patch_finder.hpp"

namespace fuseloop {
namespace {

/// The line between two cells of a pattern has the colour of neither.
constexpr int kWidestGap = 2;
constexpr int kLeastHeight = 3;
/// A side may be this much shorter than expected, as when the poster is turned by 25 degrees.
constexpr double kForeshortening = 0.9;

struct Stretch {
  int first = 0;
  int end = 0;

  int length() const { return end - first; }
};

/// The stretches over which the counts are at least `least`, but for narrow gaps.
template <typename Count>
std::vector<Stretch> stretches(const Count* counts, int size, int least) {
  std::vector<Stretch> found;
  for (int i = 0; i < size; ++i) {
    if (counts[i] < least) {
      continue;
    }
    if (found.empty() || i - found.back().end > kWidestGap) {
      found.push_back({i, i});
    }
    found.back().end = i + 1;
  }
  return found;
}

/// The least length of a side, given the other. A box lacks half a blurred pixel at each end.
double expected_side(int other_side, double ratio) {
  return kForeshortening * (other_side + 1) * ratio - 1;
}

}  // namespace

PatchFinder::PatchFinder(const FirstView& view, const CameraSpec& camera)
    : model_(view, camera.noise),
      aspect_(view.size.x / view.size.y),
      labels_(camera.columns, camera.rows),
      column_counts_(static_cast<std::size_t>(camera.columns)),
      row_counts_(1, camera.rows) {}

std::vector<Patch> PatchFinder::find(const Image& image, bool looming) {
  const BinCounts in_image = label_pixels(image, model_.bins, labels_);
  if (!looming) {
    telling_ = telling_bins(in_image);
  }
  std::vector<Patch> patches;
  for (const PixelBox& box : boxes()) {
    patches.push_back(score(box, looming));
  }
  return patches;
}

// Swain and Ballard's ratio histogram, cut to yes or no: a colour of which the image has far more
// than the target's other colours account for belongs to the background too.
BinSet PatchFinder::telling_bins(const BinCounts& in_image) const {
  constexpr double kExcess = 5;
  const auto area_by = [&](std::size_t bin) { return in_image[bin] / model_.shares[bin]; };
  std::vector<double> areas(model_.bins.size());
  for (std::size_t bin = 0; bin < areas.size(); ++bin) {
    areas[bin] = area_by(bin);
  }
  std::ranges::sort(areas);
  const double median = areas[(areas.size() - 1) / 2];
  unsigned telling = 0;
  for (std::size_t bin = 0; bin < areas.size(); ++bin) {
    telling |= area_by(bin) <= kExcess * median ? 1U << bin : 0;
  }
  return static_cast<BinSet>(telling);
}

std::vector<PixelBox> PatchFinder::boxes() {
  // The thresholds grow with the image, as its stray pixels do.
  const int least_in_column = std::max(kLeastHeight, labels_.height() / 40);
  count_by_column(labels_, telling_, column_counts_);
  std::vector<PixelBox> found;
  for (const Stretch across : stretches(column_counts_.data(), labels_.width(), least_in_column)) {
    count_by_row(labels_, telling_, across.first, across.end, row_counts_);
    const std::vector<Stretch> down =
        stretches(row_counts_.column(0), labels_.height(), std::clamp(across.length() / 4, 1, 255));
    const auto longest = std::ranges::max_element(down, {}, &Stretch::length);
    if (longest != down.end() && longest->length() >= kLeastHeight) {
      join_or_add(found, {across.first, longest->first, across.end, longest->end});
    }
  }
  return found;
}

// A post in front of the target cuts it into two boxes of one height.
void PatchFinder::join_or_add(std::vector<PixelBox>& found, PixelBox box) const {
  if (!found.empty()) {
    PixelBox& last = found.back();
    const PixelBox both{last.left, std::min(last.top, box.top), box.right,
                        std::max(last.bottom, box.bottom)};
    if (expected_side(both.height(), 1) <= std::min(last.height(), box.height()) &&
        expected_side(both.width(), 1 / aspect_) <= both.height()) {
      last = both;
      return;
    }
  }
  found.push_back(box);
}

Patch PatchFinder::score(PixelBox box, bool looming) const {
  // What lies beyond the edge of the image is not hidden, and is left out of the reckoning.
  const bool cut_across = box.left == 0 || box.right == labels_.width();
  const bool cut_down = box.top == 0 || box.bottom == labels_.height();
  const double width = box.width();
  const double height = box.height();
  const double due_width = std::max(width, cut_across ? 0 : expected_side(box.height(), aspect_));
  const double due_height =
      std::max(height, cut_down ? 0 : expected_side(box.width(), 1 / aspect_));
  const double area = due_width * due_height;

  Patch patch{.box = box,
              .shares = shares_of(count_labels(labels_, box, model_.bins.size()), area),
              .too_narrow = due_width > width,
              .too_low = due_height > height};
  if (looming && cut_across && cut_down) {
    patch.match = 1 - patch.shares.back();
    return patch;
  }
  const double whole_area = std::max(square(height) * aspect_, square(width) / aspect_);
  const double zoom = cut_across || cut_down ? std::max(whole_area / area, 1.0) : 1;
  Histogram whole = model_.shares;
  std::ranges::transform(whole, whole.begin(), [&](double share) { return zoom * share; });
  patch.match = zoom * histogram_intersection(whole, patch.shares);
  return patch;
}

}  // namespace fuseloop
