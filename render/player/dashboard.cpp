#include "render/player/dashboard.hpp"

#include <sstream>

#include <fmt/format.h>

#include "render/scene/palette.hpp"
#include "render/scene/panels.hpp"

namespace fuseloop {
namespace {

constexpr double kMargin = 12;
constexpr Time kBeliefWindow = std::chrono::seconds(30);

void draw_header(Canvas& canvas, Box box, const StaticScene& scene, const std::string& status) {
  const double level = box.centre().y;
  const Font state{palette::kText, 13, Align::right};
  canvas.text({box.high.x, level}, "H for help", palette::kSmall.aligned(Align::right));
  cut_right(box, 76);
  canvas.text({box.high.x, level}, status, state);
  cut_right(box, text_width(status, state) + 20);

  const Font title{palette::kText, 16, Align::left, true};
  const std::string name = fmt::format("{}, seed {}", scene.name, scene.seed);
  canvas.text({box.low.x, level}, name, title, box.size().x);
  cut_left(box, text_width(name, title) + 14);
  if (box.size().x > 60) {
    canvas.text({box.low.x, level + 1}, scene.description, palette::kBody.in(palette::kMuted),
                box.size().x);
  }
}

void draw_event(Canvas& canvas, Vec2 at, const Mark& event) {
  if (event.is_collision()) {
    canvas.cross(at, 3.5, {ink_of(event), 2});
  } else if (event.kind == EventKind::give_up) {
    canvas.dot(at, 4, ink_of(event));
  } else {
    canvas.fill({at + Vec2{-4, -4}, at + Vec2{4, -4}, at + Vec2{0, 4}}, ink_of(event));
  }
}

/// Returns the box of its track.
Box draw_timeline(Canvas& canvas, Box box, const History& history, Time now, Time length) {
  const double level = std::floor(box.centre().y) + 4;
  const Box words = cut_right(box, 230);
  const Box track{{box.low.x + 6, level - 2}, {box.high.x - 18, level + 2}};
  const auto place = [&](Time time) {
    return std::lerp(track.low.x, track.high.x,
                     std::min(to_seconds(time) / std::max(to_seconds(length), 1e-9), 1.0));
  };
  canvas.fill(track, palette::kRule);
  canvas.fill(Box{track.low, {place(history.end()), track.high.y}}, palette::kSolid);
  canvas.fill(Box{track.low, {place(now), track.high.y}}, palette::kBlue);

  const Mark* latest = nullptr;
  std::map<EventKind, double> last_drawn;
  for (const Mark& event : history.marks()) {
    double& last = last_drawn.try_emplace(event.kind, -kInfinity).first->second;
    if (place(event.time) > last + 3) {
      last = place(event.time);
      draw_event(canvas, {last, level - 12}, event);
    }
    latest = event.time <= now ? &event : latest;
  }
  canvas.dot({place(now), level}, 6, palette::kBlue);
  canvas.text({words.low.x, level},
              fmt::format("{:.1f} of {:.1f} s", to_seconds(now), to_seconds(length)),
              palette::kBody);
  if (latest != nullptr) {
    draw_event(canvas, {words.low.x + 4, level - 16}, *latest);
    canvas.text({words.low.x + 14, level - 16},
                fmt::format("{:.1f} s: {}", to_seconds(latest->time), latest->text()),
                palette::kSmall, words.size().x - 14);
  }
  return track;
}

std::vector<std::string> wrapped_lines(const std::string& text, double width) {
  std::vector<std::string> lines;
  std::istringstream paragraphs(text);
  for (std::string paragraph; std::getline(paragraphs, paragraph);) {
    lines.emplace_back();
    std::istringstream words(paragraph);
    for (std::string word; std::getline(words, word, ' ');) {
      if (!lines.back().empty() && text_width(lines.back() + word, palette::kBody) > width) {
        lines.emplace_back();
      }
      lines.back() += word + " ";
    }
  }
  return lines;
}

void draw_notice(Canvas& canvas, Box box, const Notice& notice) {
  constexpr std::size_t kMostLines = 10;
  std::vector<std::string> lines = wrapped_lines(notice.text, box.size().x - 30);
  lines.resize(std::min(lines.size(), kMostLines));
  box.high.y = box.low.y + 17 * static_cast<double>(lines.size()) + 12;
  canvas.fill(box, palette::kWhite);
  canvas.frame(box, {notice.is_error ? palette::kRed : palette::kGreen, 2});
  cut_top(box, 6);
  for (const std::string& line : lines) {
    canvas.text(cut_top(box, 17).low + Vec2{10, 9}, line, palette::kBody, box.size().x - 16);
  }
}

}  // namespace

Dashboard::Layout Dashboard::draw(Canvas& canvas,
                                  const std::function<Lens(const Box&)>& aim) const {
  const History& history = world.history;
  const Time now = world.sample.time;
  Box box = canvas.bounds();
  cut_left(box, kMargin);
  cut_right(box, kMargin);
  draw_header(canvas, cut_top(box, 40), history.scene, status);
  const Box track = draw_timeline(canvas, cut_bottom(box, 46), history, now, length);

  const Box sidebar = cut_right(box, std::round(std::clamp(0.31 * canvas.size.x, 370.0, 560.0)));
  draw_sidebar(canvas, sidebar, history, moment);
  if (world.moment == nullptr) {
    canvas.fill(sidebar.grown(2), palette::kWhite.faded(0.5));
  }
  cut_right(box, 16);
  if (history.scene.tracks_target) {
    const Time from = std::max(Time{}, now - kBeliefWindow);
    draw_belief(canvas, cut_bottom(box, std::round(0.2 * canvas.size.y) + 16), history,
                {from, std::min(from + kBeliefWindow, length)}, now);
    cut_bottom(box, 6);
  }
  const std::vector<LegendEntry> legend = world.legend();
  draw_legend(canvas, cut_bottom(box, legend_height(legend, box.size().x)), legend);
  cut_bottom(box, 4);
  world.draw(canvas, aim(box));

  if (!notice.text.empty()) {
    draw_notice(canvas, box.grown(-8), notice);
  }
  if (shows_help) {
    draw_help(canvas, world.layers, is_driven);
  }
  return {box, track};
}

}  // namespace fuseloop
