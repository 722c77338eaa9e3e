#pragma once

#include "render/scene/lens.hpp"
#include "render/scene/stencil.hpp"
#include "sim/trace/history.hpp"

namespace fuseloop {

/// The ground and all that stands on it, made ready once for drawing many times.
class Scenery {
 public:
  /// The history must outlive this.
  explicit Scenery(const History& history);

  /// The obstacles, the places of the task and the way driven so far, with a margin.
  Box extent() const;
  void draw(Canvas& canvas, const Lens& lens, const Sample& sample) const;

 private:
  /// Some solids of one body.
  struct Group {
    std::size_t body = 0;
    Box bounds;
    std::size_t strokes = 0;  ///< What it takes to draw them one by one.
    std::vector<std::pair<Box, const SolidOutline*>> solids;
  };
  /// A filled solid whose edges make no short ring, as a map's do not.
  struct Intricate {
    std::size_t body = 0;
    Imprint imprint;
  };
  /// The crowds as one raster, which serves until they move or the view leaves it.
  struct CrowdImage {
    double scale = 0;
    std::vector<std::optional<Pose>> poses;
    Imprint imprint;
  };

  void print_intricate(std::span<const SolidOutline* const> solids);
  void draw_crowds(Canvas& canvas, const Lens& lens, const Sample& sample) const;
  void draw_each(std::span<const Group> groups, Canvas& canvas, const Lens& lens,
                 const Sample& sample) const;
  Imprint print_crowds(const Lens& lens, const Sample& sample) const;

  const History& history_;
  std::vector<Intricate> intricate_;
  std::vector<Group> small_groups_;
  std::vector<Group> crowds_;  // They become a raster when too much of them is in view.
  mutable std::optional<CrowdImage> crowd_image_;
};

/// With a grid, whose squares are as long as the scale bar.
void draw_ground(Canvas& canvas, const Lens& lens);
void draw_scale_bar(Canvas& canvas, const Lens& lens);

}  // namespace fuseloop
