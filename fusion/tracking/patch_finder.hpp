// Finds all that might be the target, anywhere in an image, by back-projection of its histogram,
// and scores each find by histogram intersection. The model is scaled to the find's longer side,
// so what is hidden of the other side is missing from the match.
#pragma once

#include "fusion/tracking/patch.hpp"

namespace fuseloop {

class PatchFinder {
 public:
  PatchFinder(const FirstView& view, const CameraSpec& camera);

  /// From left to right. `looming` says that the target was last seen too large for the view, so
  /// that any mixture of its colours may be all that shows.
  std::vector<Patch> find(const Image& image, bool looming);

 private:
  BinSet telling_bins(const BinCounts& in_image) const;
  std::vector<PixelBox> boxes();
  void join_or_add(std::vector<PixelBox>& found, PixelBox box) const;
  Patch score(PixelBox box, bool looming) const;

  ColourModel model_;
  double aspect_;  // Width over height.
  Plane labels_;
  BinSet telling_ = 0;
  std::vector<int> column_counts_;
  Plane row_counts_;
};

}  // namespace fuseloop
