// The fast forms of the posterior against its plain definition.
#include "fusion/localization/hypotheses.hpp"
#include "fusion/localization/pose_search.hpp"
#include "fusion/localization/posterior_grid.hpp"
#include "tests/support/deliveries.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/targets.hpp"

namespace fuseloop::test {
namespace {

/// Eq. 23, over the outlier term.
double pair_weight(const Pose& sensor, Vec2 landmark, const Observation& seen, double detection) {
  const Vec2 offset = landmark - sensor.position;
  const double error =
      square(norm(offset) - seen.range) / seen.range_variance +
      square(wrap_angle(angle_of(offset) - sensor.heading - seen.bearing)) / seen.bearing_variance;
  return detection * std::exp(-error / 2) /
         (2 * kPi * std::sqrt(seen.range_variance * seen.bearing_variance) * seen.clutter_density);
}

/// The sum over every way to give each landmark a sighting of its own, or none. `taken` has a bit
/// for each sighting that may not be used.
double every_association(const Pose& sensor, std::span<const Vec2> landmarks,
                         const Evidence& evidence, unsigned taken) {
  if (landmarks.empty()) {
    return 1;
  }
  const auto rest = [&](unsigned more) {
    return every_association(sensor, landmarks.subspan(1), evidence, taken | more);
  };
  double sum = (1 - evidence.detection) * rest(0);
  for (unsigned index = 0; index < evidence.observations.size(); ++index) {
    if ((taken >> index & 1U) == 0) {
      sum += pair_weight(sensor, landmarks[0], evidence.observations[index], evidence.detection) *
             rest(1U << index);
    }
  }
  return sum;
}

/// The posterior under a prior about the origin, summed over a fine grid.
BeliefSum integrated(const Evidence& evidence, const LandmarkMap& map, double position_sigma,
                     double heading_sigma, unsigned taken) {
  constexpr int kSteps = 12;
  constexpr double kStep = 1.0 / 3;
  BeliefSum sum({});
  for (int i = -kSteps; i <= kSteps; ++i) {
    for (int j = -kSteps; j <= kSteps; ++j) {
      for (int k = -kSteps; k <= kSteps; ++k) {
        const Pose pose{{i * kStep * position_sigma, j * kStep * position_sigma},
                        k * kStep * heading_sigma};
        const double prior = std::exp(-(i * i + j * j + k * k) * square(kStep) / 2) *
                             std::pow(kStep / std::sqrt(2 * kPi), 3);
        sum.add({pose}, prior * every_association(pose, map.points(), evidence, taken));
      }
    }
  }
  return sum;
}

TEST_CASE("a tracking update equals the sum over all associations and poses") {
  // Two landmarks that could each be either of two sightings, and one sighting far from both.
  const LandmarkMap map({{4, 0}, {4.1, 0.2}}, 10);
  const Evidence evidence =
      SightingModel({}).weigh(std::vector<Sighting>{{4.05, 0.03}, {3.85, -0.04}, {9, 2}});
  const Hypotheses prior({{PoseBelief{{}, covariance_of(0.08, 0.02)}}});
  const auto [posterior, explanation] = prior.given(evidence, map);

  const BeliefSum exact = integrated(evidence, map, 0.08, 0.02, 0);
  const PoseBelief belief = posterior.summary({}).belief;
  CHECK(explanation.log_evidence == near(std::log(exact.weight()), 0.03));
  CHECK(difference(belief.mean, exact.merged().mean).norm() < 0.002);
  CHECK((belief.covariance - exact.merged().covariance).norm() < 0.05 * belief.covariance.norm());
  for (const unsigned index : {0U, 1U}) {
    const double as_outlier = integrated(evidence, map, 0.08, 0.02, 1U << index).weight();
    CHECK(explanation.outlier_probabilities[index] == near(as_outlier / exact.weight(), 0.003));
  }
  CHECK(explanation.outlier_probabilities[2] == 1);
}

TEST_CASE("one thing that is sighted again and again is not fresh evidence each time") {
  // One heading takes it for the landmark. The other has the landmark out of view.
  const LandmarkMap map({{5, 0}}, 10);
  LandmarkSensorSpec sensor;
  sensor.fov = 1;
  const Evidence evidence = SightingModel(sensor).weigh(std::vector<Sighting>{{5, 0}});
  const Eigen::Matrix3d covariance = covariance_of(0.01, 0.001);
  Hypotheses belief({{PoseBelief{{{}, 0}, covariance}}, {PoseBelief{{{}, 1}, covariance}}});
  std::vector<double> log_odds;
  for (int scan = 0; scan < 5; ++scan) {
    belief = belief.given(evidence, map).first;
    log_odds.push_back(-std::log(1 / belief.summary({}).share - 1));
  }
  CHECK(log_odds.front() > 5);
  CHECK(log_odds.back() < 1.4 * log_odds.front());
}

TEST_CASE("the grid is eq. 25 at each pose, with the same bits on every instruction set") {
  // On whole cells, so that only the blur sets the two apart.
  const LandmarkMap map({{3, 0}, {3.1, 0.1}, {-1, 2.5}}, 10);
  LandmarkSensorSpec sensor;
  sensor.range_noise = 0.25;
  sensor.bearing_noise = 0.05;
  const Evidence evidence =
      SightingModel(sensor).weigh(std::vector<Sighting>{{3, -0.5}, {2.7, 1.45}, {4, 3}});
  const PosteriorGrid::Shape shape{{{-1, -1}, {1, 1}}, 0.1, 120};
  const std::vector<Grid> grids = PosteriorGrid(evidence, map, shape).grids();

  const auto log_posterior = [&](const Pose& pose) {
    double product = 1;
    for (const Observation& seen : evidence.observations) {
      double sum = 1;
      for (const Vec2 landmark : map.points()) {
        sum += Blob(seen, evidence.detection, shape.blur(seen.range))
                   .weight(Transform(pose).to_local(landmark));
      }
      product *= sum;
    }
    return std::log(product);
  };
  const Grid& grid = grids.front();
  for (std::size_t cell = 0; cell < grid.values.size(); cell += 5) {
    const std::size_t width = grid.columns.ticks.size();
    const Vec2 place{grid.columns.ticks[cell % width], grid.rows.ticks[cell / width]};
    double best = 0;
    for (int step = 0; step < 120; ++step) {
      best = std::max(best, log_posterior({place, step * shape.heading_step()}));
    }
    CHECK(grid.values[cell] == near(best, 2e-3));
    CHECK(log_posterior({place, grids.back().values[cell]}) == near(best, 4e-3));
  }
  for_each_vector_target(
      [&] { CHECK((PosteriorGrid(evidence, map, shape).grids().front().values == grid.values)); });
}

TEST_CASE("a blob is eq. 23 near its centre") {
  const Evidence evidence = SightingModel({}).weigh(std::vector<Sighting>{{6, 1}});
  const Observation& seen = evidence.observations.front();
  const Vec2 landmark = seen.point() + Vec2{0.06, -0.04};
  CHECK(Blob(seen, 0.9).weight(landmark) ==
        Approx(pair_weight({}, landmark, seen, 0.9)).epsilon(0.02));
}

TEST_CASE("Table III has one true peak, and lesser ones that explain all sightings but one") {
  const Scenario scenario = ScenarioLoader().load(source_path("scenarios/paper/table_3.toml"));
  const Grid grid = record(scenario).grids.at("localizer.log_posterior");
  const auto highest_near = [&](Vec2 centre, double radius) {
    double highest = 0;
    for (std::size_t cell = 0; cell < grid.values.size(); ++cell) {
      const std::size_t width = grid.columns.ticks.size();
      const Vec2 place{grid.columns.ticks[cell % width], grid.rows.ticks[cell / width]};
      highest = norm(place - centre) < radius ? std::max(highest, grid.values[cell]) : highest;
    }
    return highest;
  };
  const double peak = highest_near(scenario.start.position, 0.3);
  CHECK(peak == highest_near({}, kInfinity));
  // Half a turn about the middle of two landmarks swaps them, and leaves the third unexplained.
  const std::vector<Vec2> landmarks = scenario.layout.landmarks(1);
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec2 mirrored = landmarks[i] + landmarks[(i + 1) % 3] - scenario.start.position;
    CHECK(highest_near(mirrored, 0.5) / peak == near(2.0 / 3, 0.1));
  }
}

TEST_CASE("the search proposes the peak of the whole grid first") {
  const Scenario scenario = ScenarioLoader().load(source_path("tests/bench/workloads/clutter.toml"),
                                                  std::vector<std::string>{"duration=0.05"});
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const Deliveries run(scenario, seed);
    const LandmarkMap map(run.landmarks, 10);
    const Evidence evidence = SightingModel({}).weigh(run.scans.front().sightings);
    const Pose peak = PosteriorGrid(evidence, map, {{{}, {40, 40}}, 0.1, 360}).peak();
    CHECK(same_place(peak, scenario.start));
    CHECK(same_place(PoseSearch(map, 2 * kPi).propose(evidence, 50).at(0).mean, peak));
  }
}

}  // namespace
}  // namespace fuseloop::test
