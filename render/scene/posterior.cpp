#include "render/scene/posterior.hpp"

namespace fuseloop {
namespace {

constexpr std::size_t kMostArrows = 8;
/// In pixels.
constexpr double kLongestArrow = 54;
constexpr double kArrowSpacing = 30;

Vec2 place_of(const Grid& grid, std::size_t cell) {
  const std::size_t width = grid.columns.ticks.size();
  return {grid.columns.ticks[cell % width], grid.rows.ticks[cell / width]};
}

void draw_peaks(Canvas& canvas, const Lens& lens, const Grid& headings,
                std::vector<double> shares) {
  for (std::size_t arrow = 0; arrow < kMostArrows; ++arrow) {
    const auto peak = static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
    if (shares[peak] < 0.5) {
      return;
    }
    const Vec2 from = lens(place_of(headings, peak));
    const double length = kLongestArrow * square(shares[peak]);
    const Vec2 along = direction(-headings.values[peak]);
    canvas.arrow(from, from + length * along, {kPosteriorInk, 1.8});
    canvas.text(from + (length + 10) * along, std::to_string(arrow + 1),
                {kPosteriorInk, 13, Align::centre});
    for (std::size_t cell = 0; cell < shares.size(); ++cell) {
      if (norm(lens(place_of(headings, cell)) - from) < kArrowSpacing) {
        shares[cell] = 0;
      }
    }
  }
}

}  // namespace

void draw_posterior(Canvas& canvas, const Lens& lens, const Moment& moment) {
  const Grid* grid = moment.grid("localizer.log_posterior");
  const Grid* headings = moment.grid("localizer.heading");
  if (grid == nullptr || headings == nullptr || headings->values.size() != grid->values.size()) {
    return;
  }
  const auto [lowest, highest] = std::ranges::minmax(grid->values);
  Raster shades{
      static_cast<int>(grid->columns.ticks.size()), static_cast<int>(grid->rows.ticks.size()), {}};
  std::vector<double> shares;
  for (const double value : grid->values) {
    shares.push_back(highest > lowest ? (value - lowest) / (highest - lowest) : 0);
    shades.pixels.push_back(kPosteriorInk.faded(square(shares.back())));
  }
  const Vec2 first = lens(place_of(*grid, 0));
  const Vec2 span = lens(place_of(*grid, grid->values.size() - 1)) - first;
  const Vec2 cell{span.x / (shades.width - 1), span.y / (shades.height - 1)};
  canvas.items.emplace_back(Canvas::Picture{std::make_shared<const Raster>(std::move(shades)),
                                            first - 0.5 * cell,
                                            {span.x + cell.x, 0},
                                            {0, span.y + cell.y}});
  draw_peaks(canvas, lens, *headings, std::move(shares));
}

}  // namespace fuseloop
