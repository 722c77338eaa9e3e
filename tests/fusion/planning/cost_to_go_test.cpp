#include "fusion/planning/cost_to_go.hpp"

#include "tests/support/property.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

constexpr Box kBody{{-0.1, -0.3}, {0.8, 0.3}};
constexpr Box kArea{{0, 0}, {10, 8}};
constexpr double kPadding = 0.08;

Vec2 any_place(const Box& box) {
  return {any_real(box.low.x, box.high.x), any_real(box.low.y, box.high.y)};
}

/// A row of suspects that is sure half of the time.
void add_any_wall(std::vector<Suspect>& suspects, const Box& within) {
  const Vec2 from = any_place(within);
  const Vec2 to = any_place(within);
  const double weight = std::min(any_real(0.01, 2), 1.0);
  for (int i = 0; i <= 40; ++i) {
    suspects.push_back({from + i / 40.0 * (to - from), weight});
  }
}

SuspectSource source_of(const std::vector<Suspect>& suspects) {
  return [&](const Box& box) {
    std::vector<Suspect> inside = suspects;
    std::erase_if(inside, [&](const Suspect& suspect) { return !box.contains(suspect.at); });
    return inside;
  };
}

/// The naive twin of the fit kernel.
Fit naive_fit(std::span<const Suspect> suspects, const Transform& pose) {
  const double comfort = kPadding + 0.6 * kBody.size().y;
  Fit fit;
  for (const auto& [at, weight] : suspects) {
    const double gap = std::sqrt(kBody.squared_distance(pose.to_local(at)));
    const double nearness = std::clamp((comfort - gap) / (comfort - kPadding), 0.0, 1.0);
    const double overlap = std::max(1 - gap / kPadding, 0.0);
    fit.cost = std::max(fit.cost, weight * (2 * square(nearness) + 30 * overlap));
    fit.gap = weight >= 1 && gap < comfort ? std::min(fit.gap, gap) : fit.gap;
  }
  return fit;
}

TEST_CASE("however thin the car and however wide its padding, that spans only a few cells") {
  const std::vector<Suspect> none;
  for (const double padding : {0.01, 1.0, 15.0}) {
    const CostMap map(source_of(none), kArea, {{0, -0.03}, {2, 0.03}}, padding);
    CHECK(padding / map.frame().cell <= 8);
  }
}

TEST_CASE("the fit kernel agrees with a naive twin, and gives the same bits on every target") {
  for_all(100, [] {
    // They are far enough apart that none is thinned out.
    std::vector<Suspect> suspects;
    for (int i = 0; i < 30; ++i) {
      const Vec2 at = any_place({{3, 3}, {6, 6}});
      if (std::ranges::none_of(suspects,
                               [&](Suspect other) { return norm(other.at - at) < 0.15; })) {
        suspects.push_back({at, std::min(any_real(0.01, 2), 1.0)});
      }
    }
    const CostMap map(source_of(suspects), kArea, kBody, kPadding);
    const Transform pose(Pose{any_place({{2, 2}, {7, 7}}), any_real(-3, 3)});
    const Fit fit = map.fit(pose);
    const Fit expected = naive_fit(suspects, pose);
    RC_ASSERT(std::abs(fit.cost - expected.cost) < 1e-3);
    RC_ASSERT(fit.gap == expected.gap || std::abs(fit.gap - expected.gap) < 1e-5);
    for_each_vector_target([&] { CHECK(map.fit(pose) == fit); });
  });
}

TEST_CASE("a search that follows changes gives the costs of a fresh one") {
  for_all(60, [] {
    std::vector<Suspect> suspects;
    for (int i = 0; i < 6; ++i) {
      add_any_wall(suspects, kArea);
    }
    const SuspectSource source = source_of(suspects);
    const Vec2 goal = any_place(kArea.grown(2));
    const auto search = [&](Vec2 car) {
      return CostToGo(CostMap(source, kArea, kBody, kPadding), goal, 0.3, car);
    };
    CostToGo kept = search(any_place(kArea));

    for (int change = 0; change < 8; ++change) {
      const Vec2 middle = any_place(kArea);
      const Box changed = Box{middle, middle}.grown(any_real(0.2, 2));
      std::erase_if(suspects, [&](const Suspect& suspect) { return changed.contains(suspect.at); });
      if (any_integer(0, 1) == 1) {
        add_any_wall(suspects, changed);
      }
      const Vec2 car = any_place(kArea);
      kept.update(source, changed, car);
      const double expected = search(car).at(car);
      RC_ASSERT(kept.at(car) == expected || std::abs(kept.at(car) - expected) < 1e-3);
    }
  });
}

}  // namespace
}  // namespace fuseloop::test
