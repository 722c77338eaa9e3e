// Axes and curves.
#pragma once

#include "render/scene/canvas.hpp"
#include "render/scene/legend.hpp"

namespace fuseloop {

/// It may run from high to low. With categories, the nth of them is at n.
struct Scale {
  std::string title;
  double from = kInfinity;
  double to = -kInfinity;
  std::vector<std::string> categories;

  /// Empty, until it includes a value.
  explicit Scale(std::string name = "") : title(std::move(name)) {}
  Scale(std::string name, double first, double last)
      : title(std::move(name)), from(first), to(last) {}
  static Scale of_categories(std::string title, std::vector<std::string> names);

  /// Widens a rising scale. An undefined value changes nothing.
  void include(double value);
  /// With room at both ends, and never empty.
  Scale padded() const;
  double share(double value) const { return (value - from) / (to - from); }
};

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least);

class Plot {
 public:
  /// Draws the axes, with their titles, inside `box`.
  Plot(Canvas& canvas, Box box, Scale x, Scale y);

  const Box& area() const { return area_; }
  /// Where a pair of values is drawn. Those beyond the scales stay at the edge.
  Vec2 operator()(Vec2 values) const;

  /// However many values there are, it keeps the extremes of each column of pixels.
  void curve(const Points& values, Pen pen) const;
  /// Between two curves over the same rising x.
  void band(const Points& low, const Points& high, Ink ink) const;
  void upright(double x, Pen pen) const;

 private:
  Points thinned(const Points& values) const;

  Canvas& canvas_;
  Scale x_;
  Scale y_;
  Box area_;
};

}  // namespace fuseloop
