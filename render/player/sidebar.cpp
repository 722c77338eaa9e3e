#include <fmt/format.h>

#include "render/player/dashboard.hpp"
#include "render/scene/opinions.hpp"
#include "render/scene/palette.hpp"
#include "render/scene/panels.hpp"
#include "render/text/summary.hpp"

namespace fuseloop {
namespace {

constexpr double kRowHeight = 16;

/// Returns what is left of the heading's line, on the right.
Box take_heading(Canvas& canvas, Box& box, std::string_view text) {
  Box line = cut_top(box, 20);
  canvas.text(line.low + Vec2{0, 9}, text, palette::kHeading);
  return cut_right(line, 140);
}

void draw_experts(Canvas& canvas, Box& box, const std::vector<Grid>& opinions, double height) {
  draw_heat_key(canvas, take_heading(canvas, box, "The experts' opinions"), "rejected", "best");
  const double columns = std::ceil(std::sqrt(2.5 * static_cast<double>(opinions.size())));
  draw_opinions(canvas, cut_top(box, height), opinions, static_cast<std::size_t>(columns));
  cut_top(box, 6);
}

void draw_eye(Canvas& canvas, Box box, const History& history, const Moment& moment) {
  canvas.text(cut_top(box, 20).low + Vec2{0, 7}, "camera, and the tracked box", palette::kSmall);
  draw_camera(canvas, box, history, moment);
}

void draw_metrics(Canvas& canvas, Box& box, const RunResult& result) {
  take_heading(canvas, box, "Metrics so far");
  Box row;
  bool is_left = true;
  for (const auto& [name, kind, unit, doc, value] : result.metrics) {
    if (!value || (is_left && box.size().y < kRowHeight)) {
      continue;
    }
    row = is_left ? cut_top(box, kRowHeight) : row;
    const Box cell =
        is_left ? cut_left(row, row.size().x / 2 - 8) : cut_right(row, row.size().x - 16);
    is_left = !is_left;
    const std::string text = metric_value_text(kind, *value) + (unit.empty() ? "" : " ") + unit;
    const Font font{palette::kText, 11, Align::right};
    canvas.text({cell.high.x, cell.centre().y}, text, font);
    canvas.text({cell.low.x, cell.centre().y}, name, palette::kSmall,
                cell.size().x - text_width(text, font) - 4);
  }
  cut_top(box, 8);
}

/// Until the run has ended, what is not met may still be.
void draw_expectations(Canvas& canvas, Box box, const Moment& moment) {
  std::vector<Verdict> verdicts = moment.so_far.verdicts;
  if (verdicts.empty() || box.size().y < 20) {
    return;
  }
  take_heading(canvas, box,
               fmt::format("Expectations: {} of {} met",
                           std::ranges::count(verdicts, true, &Verdict::passed), verdicts.size()));
  if (kRowHeight * static_cast<double>(verdicts.size()) > box.size().y) {
    std::ranges::stable_sort(verdicts, {}, &Verdict::passed);
  }
  const Font unmet = palette::kSmall.in(moment.is_last ? palette::kRed : palette::kMuted);
  const std::string_view unmet_word = moment.is_last ? "FAIL" : "not met";
  for (const auto& [claim, observed, passed] : verdicts) {
    if (box.size().y < kRowHeight) {
      return;
    }
    const Vec2 start = cut_top(box, kRowHeight).low + Vec2{0, kRowHeight / 2};
    canvas.text(start, passed ? "met" : unmet_word,
                passed ? palette::kSmall.in(palette::kGreen) : unmet);
    canvas.text(start + Vec2{48, 0}, fmt::format("{}  ({})", claim, observed),
                palette::kSmall.in(palette::kText), box.size().x - 48);
  }
}

}  // namespace

void draw_sidebar(Canvas& canvas, Box box, const History& history, const Moment& moment) {
  const double height = box.size().y;
  const std::vector<Grid> opinions = opinions_of(moment);
  if (!opinions.empty()) {
    draw_experts(canvas, box, opinions, std::round(0.21 * height));
  }
  if (!opinions.empty() || history.scene.robot.camera) {
    Box row = cut_top(box, std::round((history.scene.robot.camera ? 0.29 : 0.36) * height));
    if (history.scene.robot.camera) {
      draw_eye(canvas, opinions.empty() ? row : cut_right(row, std::round(0.46 * row.size().x)),
               history, moment);
      cut_right(row, 8);
    }
    draw_product(canvas, row, history, moment);
    cut_top(box, 8);
  }
  draw_metrics(canvas, box, moment.so_far);
  draw_expectations(canvas, box, moment);
}

}  // namespace fuseloop
