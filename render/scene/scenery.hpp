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
  /// A filled form is one ring of corners if it can be, and else, as a map is, a stencil.
  struct Prop {
    const SolidOutline* solid = nullptr;
    Box bounds;
    Points ring;
    std::optional<Stencil> stencil;

    void draw(Canvas& canvas, const Lens& lens, const Transform& world_from_body) const;
  };

  const History& history_;
  std::vector<Prop> props_;
};

/// With a grid, whose squares are as long as the scale bar.
void draw_ground(Canvas& canvas, const Lens& lens);
void draw_scale_bar(Canvas& canvas, const Lens& lens);

}  // namespace fuseloop
