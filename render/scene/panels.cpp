#include "render/scene/panels.hpp"

#include "render/scene/lens.hpp"
#include "render/scene/palette.hpp"

namespace fuseloop {
namespace {

Scale time_scale(Time from, Time until, std::string title) {
  return {std::move(title), to_seconds(from), std::max(to_seconds(until), to_seconds(from) + 0.1)};
}

/// A lost robot's first seconds must not flatten all the rest.
double usual_limit(const Points& errors, const Points& bounds) {
  std::vector<double> sizes{1e-3};
  for (std::size_t index = 0; index < errors.size(); ++index) {
    if (const double size = std::fmax(std::abs(errors[index].y), bounds[index].y); size > 0) {
      sizes.push_back(size);
    }
  }
  std::ranges::sort(sizes);
  return 1.1 * std::min(sizes.back(), 3 * sizes[sizes.size() * 9 / 10]);
}

void draw_error(Canvas& canvas, const Box& box, const History& history, const std::string& part,
                const Scale& times) {
  const bool is_angle = part == "heading";
  Points errors;
  Points above;
  Points below;
  for (const Sample& sample : history.samples()) {
    const double time = to_seconds(sample.time);
    const double error =
        history.value(sample, "estimate." + part) - history.value(sample, "truth." + part);
    const double bound = 3 * history.value(sample, "estimate.sigma_" + part);
    errors.push_back({time, is_angle ? wrap_angle(error) : error});
    above.push_back({time, bound});
    below.push_back({time, -bound});
  }
  const double limit = usual_limit(errors, above);
  const Plot plot(canvas, box, times, {part + (is_angle ? " (rad)" : " (m)"), -limit, limit});
  plot.band(below, above, palette::kOrange.faded(0.25));
  plot.curve(errors, {palette::kBlue, 1.3});
}

}  // namespace

Ink ink_of(const Mark& event) {
  if (event.is_collision()) {
    return palette::kRed;
  }
  return event.kind == EventKind::give_up ? palette::kPurple : palette::kText;
}

void draw_camera(Canvas& canvas, const Box& box, const History& history, const Moment& moment) {
  if (!moment.image) {
    return;
  }
  const Image& image = *moment.image;
  Raster raster{image.width(), image.height(), {}, false};
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const auto [red, green, blue] = image.at(x, y);
      raster.pixels.push_back({red, green, blue});
    }
  }
  const Vec2 pixels{static_cast<double>(image.width()), static_cast<double>(image.height())};
  const double scale = Lens::showing({{}, pixels}, box).scale;
  canvas.picture(std::move(raster), {box.low, box.low + scale * pixels});
  const auto corner = [&](std::string_view x, std::string_view y) {
    return box.low + scale * Vec2{history.value(moment.sample, x), history.value(moment.sample, y)};
  };
  const Box tracked{corner("tracking.left", "tracking.top"),
                    corner("tracking.right", "tracking.bottom")};
  canvas.frame(tracked.grown(1), {palette::kText, 3});
  canvas.frame(tracked.grown(1), {palette::kWhite, 1.4});
}

void draw_belief(Canvas& canvas, Box box, const History& history, std::pair<Time, Time> span,
                 Time now) {
  const std::array<std::string_view, 5> signals{"belief.total", "belief.current", "belief.n",
                                                "tracking.error", "tracking.closing_speed"};
  const std::array<LegendEntry, 6> entries{{{"total belief", {palette::kBlue, 2.4}},
                                            {"current belief", {palette::kOrange, 1.3}},
                                            {"n", {palette::kGreen, 1.4, true}},
                                            {"tracking error", {palette::kText, 1}},
                                            {"closing speed / top speed", {palette::kSolid, 1.3}},
                                            {"give-up", {palette::kPurple, 1.5, true}}}};
  std::array<Points, signals.size()> curves;
  std::ranges::transform(signals, curves.begin(), [&](std::string_view signal) {
    return history.series(signal, span.first, now);
  });
  Scale values{"", 0, 1};
  for (Vec2& point : curves.back()) {
    point.y = std::clamp(point.y / history.scene.robot.car.max_speed, -1.0, 1.0);
    values.include(point.y);
  }

  draw_legend(canvas, cut_top(box, legend_height(entries, box.size().x)), entries);
  const Plot plot(canvas, box, time_scale(span.first, span.second, "time (s)"), values.padded());
  for (std::size_t index = curves.size(); index-- > 0;) {
    plot.curve(curves[index], entries[index].pen);
  }
  for (const auto& [time, kind, text] : history.marks()) {
    if (kind == EventKind::give_up && span.first <= time && time <= now) {
      plot.upright(to_seconds(time), entries.back().pen);
    }
  }
}

void draw_errors(Canvas& canvas, Box box, const History& history) {
  const std::array<LegendEntry, 2> entries{{{"estimate less truth", {palette::kBlue, 1.3}},
                                            {"±3σ, as the localiser claims",
                                             {palette::kOrange.faded(0.25)},
                                             LegendEntry::Symbol::patch}}};
  draw_legend(canvas, cut_top(box, 22), entries);
  const double height = std::floor((box.size().y - 15) / 3);
  for (const std::string part : {"x", "y"}) {
    draw_error(canvas, cut_top(box, height), history, part, time_scale({}, history.end(), ""));
  }
  draw_error(canvas, box, history, "heading", time_scale({}, history.end(), "time (s)"));
}

}  // namespace fuseloop
