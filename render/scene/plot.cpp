#include "render/scene/plot.hpp"

#include <fmt/format.h>

#include "render/scene/palette.hpp"

namespace fuseloop {
namespace {

struct Tick {
  double value = 0;
  std::string text;
};

/// As many as fit into `length` pixels, at least `spacing` apart.
std::vector<Tick> ticks_of(const Scale& scale, double length, double spacing) {
  const auto [low, high] = std::minmax(scale.from, scale.to);
  const double least = (high - low) * spacing / length;
  const double step = scale.categories.empty() ? round_step(least) : std::ceil(least);
  std::vector<Tick> ticks;
  for (auto index = std::llrint(std::ceil(low / step - 1e-9));
       static_cast<double>(index) <= high / step + 1e-9; ++index) {
    const double value = static_cast<double>(index) * step;
    ticks.push_back({value, scale.categories.empty()
                                ? fmt::format("{:.9g}", value)
                                : scale.categories[static_cast<std::size_t>(value)]});
  }
  return ticks;
}

}  // namespace

Scale Scale::of_categories(std::string title, std::vector<std::string> names) {
  Scale scale(std::move(title), -0.5, static_cast<double>(names.size()) - 0.5);
  scale.categories = std::move(names);
  return scale;
}

void Scale::include(double value) {
  if (std::isfinite(value)) {
    from = std::min(from, value);
    to = std::max(to, value);
  }
}

Scale Scale::padded() const {
  if (from > to) {
    return {title, 0, 1};
  }
  const bool is_flat = to - from <= 1e-9 * std::max(1.0, std::abs(to));
  const double margin = is_flat ? std::max(0.5, 0.1 * std::abs(to)) : 0.06 * (to - from);
  return {title, from - margin, to + margin};
}

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) {
      return factor * power;
    }
  }
  return 10 * power;
}

Plot::Plot(Canvas& canvas, Box box, Scale x, Scale y)
    : canvas_(canvas), x_(std::move(x)), y_(std::move(y)) {
  using palette::kSmall;
  if (!y_.title.empty()) {
    canvas.text(cut_top(box, 14).low + Vec2{0, 7}, y_.title, kSmall, box.size().x);
  }
  cut_top(box, 6);
  const Box below = cut_bottom(box, x_.title.empty() ? 20 : 35);
  const std::vector<Tick> rows = ticks_of(y_, box.size().y, y_.categories.empty() ? 22 : 14);
  double widest = 26;
  for (const Tick& tick : rows) {
    widest = std::clamp(text_width(tick.text, kSmall), widest, std::max(26.0, box.size().x / 3));
  }
  cut_left(box, std::ceil(widest) + 6);
  cut_right(box, 10);
  area_ = box;

  canvas.fill(area_, palette::kWhite);
  const Pen grid{palette::kRule.faded(0.6)};
  for (const Tick& tick : rows) {
    const double level = crisp((*this)({0, tick.value}).y);
    canvas.line({{area_.low.x, level}, {area_.high.x, level}}, grid);
    canvas.text({area_.low.x - 5, level}, tick.text, kSmall.aligned(Align::right), widest);
  }
  const double spacing = x_.categories.empty() ? 44 : 30;
  const std::vector<Tick> columns = ticks_of(x_, area_.size().x, spacing);
  for (const Tick& tick : columns) {
    upright(tick.value, grid);
    canvas.text({(*this)({tick.value, 0}).x, below.low.y + 12}, tick.text,
                kSmall.aligned(Align::centre),
                area_.size().x / static_cast<double>(columns.size()) - 4);
  }
  canvas.text({area_.centre().x, below.low.y + 27}, x_.title, kSmall.aligned(Align::centre),
              area_.size().x);
  canvas.frame(area_, {palette::kSolid});
}

Vec2 Plot::operator()(Vec2 values) const {
  return {area_.low.x + std::clamp(x_.share(values.x), 0.0, 1.0) * area_.size().x,
          area_.high.y - std::clamp(y_.share(values.y), 0.0, 1.0) * area_.size().y};
}

Points Plot::thinned(const Points& values) const {
  Points all(values.size());
  std::ranges::transform(values, all.begin(), *this);
  Points kept;
  for (auto from = all.begin(); from != all.end();) {
    const auto to = std::find_if(from + 1, all.end(), [&](Vec2 point) {
      return point.x >= from->x + 1 || std::isnan(point.y) != std::isnan(from->y);
    });
    const auto [top, bottom] = std::ranges::minmax_element(from, to, {}, &Vec2::y);
    kept.push_back(*std::min(top, bottom));
    if (top != bottom) {
      kept.push_back(*std::max(top, bottom));
    }
    from = to;
  }
  return kept;
}

void Plot::curve(const Points& values, Pen pen) const { canvas_.line(thinned(values), pen); }

void Plot::band(const Points& low, const Points& high, Ink ink) const {
  Points corners = thinned(low);
  std::ranges::reverse_copy(thinned(high), std::back_inserter(corners));
  std::erase_if(corners, [](Vec2 corner) { return std::isnan(corner.y); });
  canvas_.fill(std::move(corners), ink);
}

void Plot::upright(double x, Pen pen) const {
  const double place = crisp((*this)({x, 0}).x);
  canvas_.line({{place, area_.low.y}, {place, area_.high.y}}, pen);
}

}  // namespace fuseloop
