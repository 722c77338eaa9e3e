#include "render/scene/opinions.hpp"

#include "render/scene/palette.hpp"
#include "render/scene/plot.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kOpinionGroup = "opinion.";
constexpr std::string_view kProductName = "opinion.product";

/// Scaled to its peak, since a product of many is small everywhere. The grid's speeds are uneven,
/// and the picture's are even.
Raster shades_of(const Grid& opinion) {
  const std::vector<double>& speeds = opinion.rows.ticks;
  const std::size_t width = opinion.columns.ticks.size();
  const double peak = std::max(std::ranges::max(opinion.values), 1e-300);
  Raster raster{static_cast<int>(width), 96, {}, false};
  for (int row = 0; row < raster.height; ++row) {
    const double speed = std::lerp(speeds.back(), speeds.front(), (row + 0.5) / raster.height);
    const auto nearest = static_cast<std::size_t>(
        std::ranges::min_element(speeds, {}, [&](double tick) { return std::abs(tick - speed); }) -
        speeds.begin());
    for (std::size_t column = width; column-- > 0;) {
      raster.pixels.push_back(palette::heat(opinion.values[nearest * width + column] / peak));
    }
  }
  return raster;
}

void mark_single_peak(Canvas& canvas, const Box& tile, const Grid& opinion) {
  const auto peak = std::ranges::max_element(opinion.values);
  if (std::ranges::count(opinion.values, *peak) == 1 && tile.size().x > 0 && tile.size().y > 0) {
    const std::vector<double>& speeds = opinion.rows.ticks;
    const std::size_t width = opinion.columns.ticks.size();
    const auto cell = static_cast<std::size_t>(peak - opinion.values.begin());
    const double across = (static_cast<double>(cell % width) + 0.5) / static_cast<double>(width);
    const double up = (speeds[cell / width] - speeds.front()) / (speeds.back() - speeds.front());
    const double radius = std::min({4.0, tile.size().x / 8, tile.size().y / 8});
    const Box room = tile.grown(-radius);
    canvas.cross({std::clamp(tile.high.x - across * tile.size().x, room.low.x, room.high.x),
                  std::clamp(tile.high.y - up * tile.size().y, room.low.y, room.high.y)},
                 radius, {palette::kRed, 1.6});
  }
}

}  // namespace

std::vector<Grid> opinions_of(const Moment& moment) {
  std::vector<Grid> opinions;
  for (const Grid& grid : moment.grids) {
    if (grid.name.starts_with(kOpinionGroup) && grid.name != kProductName &&
        (opinions.empty() || grid.values.size() == opinions.front().values.size())) {
      std::string& name = opinions.emplace_back(grid).name.erase(0, kOpinionGroup.size());
      std::ranges::replace(name, '_', ' ');
    }
  }
  return opinions;
}

std::vector<Grid> running_products(std::vector<Grid> opinions) {
  for (std::size_t index = 1; index < opinions.size(); ++index) {
    Grid& grid = opinions[index];
    grid.name = "× " + grid.name;
    std::ranges::transform(grid.values, opinions[index - 1].values, grid.values.begin(),
                           std::multiplies{});
  }
  return opinions;
}

void draw_opinions(Canvas& canvas, const Box& box, const std::vector<Grid>& opinions,
                   std::size_t columns) {
  constexpr double kGap = 6;
  const std::size_t rows = (opinions.size() + columns - 1) / columns;
  const Vec2 pitch{(box.size().x + kGap) / static_cast<double>(columns),
                   box.size().y / static_cast<double>(rows)};
  for (std::size_t index = 0; index < opinions.size(); ++index) {
    const std::size_t row = index / columns;
    const Vec2 corner = box.low + Vec2{pitch.x * static_cast<double>(index % columns),
                                       pitch.y * static_cast<double>(row)};
    Box tile{corner, corner + pitch - Vec2{kGap, 2}};
    if (pitch.y > 36) {
      canvas.text(cut_top(tile, 16).centre(), opinions[index].name,
                  palette::kSmall.aligned(Align::centre), pitch.x - 2);
    }
    canvas.picture(shades_of(opinions[index]), tile);
    canvas.frame(tile, {palette::kSolid});
    mark_single_peak(canvas, tile, opinions[index]);
  }
}

void draw_product(Canvas& canvas, Box box, const History& history, const Moment& moment) {
  const Grid* product = moment.grid(kProductName);
  if (product == nullptr) {
    return;
  }
  const std::array<LegendEntry, 2> marks{
      {{"desired", {palette::kOrange, 2}, LegendEntry::Symbol::ring},
       {"chosen", {palette::kRed, 2}, LegendEntry::Symbol::cross}}};
  draw_legend(canvas, cut_bottom(box, legend_height(marks, box.size().x)), marks);
  const std::vector<double>& steerings = product->columns.ticks;
  const Plot plot(
      canvas, box, {"steering Φ (rad)", steerings.back(), steerings.front()},
      {"product, by speed V (m/s)", product->rows.ticks.front(), product->rows.ticks.back()});
  canvas.picture(shades_of(*product), plot.area());
  const auto place = [&](const std::string& prefix) {
    return plot({history.value(moment.sample, prefix + "steering"),
                 history.value(moment.sample, prefix + "speed")});
  };
  draw_symbol(canvas, place("command.desired_"), marks[0]);
  draw_symbol(canvas, place("command."), marks[1]);
}

}  // namespace fuseloop
