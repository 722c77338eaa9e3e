#include <chrono>

#include <benchmark/benchmark.h>

#include "fusion/core/random.hpp"
#include "tests/fusion/command/scalar_fusion.hpp"

namespace fuseloop::test {
namespace {

template <typename Product, typename Fuse>
double seconds_a_fusion(std::span<const FusionCase> cases, int repeats, Fuse fuse) {
  Product product{};
  const auto started = std::chrono::steady_clock::now();
  for (int i = 0; i < repeats; ++i) {
    for (const FusionCase& input : cases) {
      benchmark::DoNotOptimize(fuse(input, product));
    }
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  return elapsed.count() / repeats / static_cast<double>(cases.size());
}

void nine_experts_against_scalar_twin(benchmark::State& state) {
  RandomStream random(1, "bench");
  std::vector<FusionCase> cases(64);
  for (FusionCase& input : cases) {
    input = random_fusion_case([&](double low, double high) { return random.uniform(low, high); });
  }
  double vector = 0;
  double scalar = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const double time = seconds_a_fusion<Opinion>(cases, 100, vector_fusion);
    state.SetIterationTime(time);
    vector += time;
    scalar += seconds_a_fusion<ScalarProduct>(cases, 2, scalar_fusion);
  }
  state.counters["scalar_us"] = 1e6 * scalar / static_cast<double>(state.iterations());
  state.counters["ratio"] = scalar / vector;
}
BENCHMARK(nine_experts_against_scalar_twin)
    ->Iterations(100)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace fuseloop::test
