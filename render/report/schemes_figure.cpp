#include "fusion/core/schemes.hpp"
#include "render/report/reports.hpp"
#include "render/scene/palette.hpp"
#include "render/scene/plot.hpp"

namespace fuseloop {
namespace {

// The paper's own numbers are lost. These experts can ask for 15 to 25, and do ask for 23 and 25.
constexpr int kOpinions = 41;
constexpr int kLowestWish = 15;
constexpr int kHighestWish = 25;
constexpr std::array kWishes{23, 25};
constexpr double kWishSigma = 4;
constexpr int kStepsPerOpinion = 5;

double opinion_at(std::size_t step) { return static_cast<double>(step) / kStepsPerOpinion; }

Distribution bell(int wish) {
  Distribution weights((kOpinions - 1) * kStepsPerOpinion + 1);
  for (std::size_t step = 0; step < weights.size(); ++step) {
    weights[step] = std::exp(-square((opinion_at(step) - wish) / kWishSigma) / 2) /
                    (kWishSigma * std::sqrt(2 * kPi) * kStepsPerOpinion);
  }
  return weights;
}

Points density_of(const Distribution& distribution) {
  Points points;
  for (const double probability : distribution) {
    points.push_back({opinion_at(points.size()), probability * kStepsPerOpinion});
  }
  return points;
}

}  // namespace

Canvas schemes_figure() {
  std::vector<Consistency> stated;
  std::vector<InverseModel> models;
  for (const int wish : kWishes) {
    stated.push_back(bell(wish));
    InverseModel& model = models.emplace_back();
    model.reading = static_cast<std::size_t>(wish - kLowestWish);
    for (int possible = kLowestWish; possible <= kHighestWish; ++possible) {
      model.opinions.push_back(bell(possible));
    }
  }
  const std::array curves{stated[0], stated[1],
                          fuse_with_diagnosis(stated).value_or(Distribution{}),
                          fuse_inverse(models).value_or(Distribution{})};
  const std::array<LegendEntry, 4> entries{
      {{"first expert", {palette::kMuted, 1.3}},
       {"second expert", {palette::kMuted, 1.3, true}},
       {"fusion with diagnosis: the product", {palette::kBlue, 2.4}},
       {"inverse fusion", {palette::kRed, 2.4, true}}}};

  Canvas canvas({720, 380});
  Box box = canvas.bounds().grown(-10);
  draw_legend(canvas, cut_bottom(box, 20), entries);
  const Plot plot(canvas, box, {"opinion A", 0, kOpinions - 1}, {"P(A | D)", 0, 0.16});
  for (std::size_t index = 0; index < curves.size(); ++index) {
    plot.curve(density_of(curves[index]), entries[index].pen);
  }
  return canvas;
}

}  // namespace fuseloop
