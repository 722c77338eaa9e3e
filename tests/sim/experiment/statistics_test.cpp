#include "sim/experiment/sweep/statistics.hpp"

#include "fusion/core/random.hpp"
#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

using Sample = std::vector<double>;

Sample yes_in(std::size_t yes, std::size_t n) {
  Sample values(n);
  std::fill_n(values.begin(), yes, 1);
  return values;
}

void check_interval(const SampleMean& mean, double low, double high) {
  CHECK(mean.low == near(low, 1e-8));
  CHECK(mean.high == near(high, 1e-8));
}

/// The share of intervals that hold `truth`. Its standard error is 0.0022.
double coverage_of(double truth, const std::function<SampleMean(RandomStream&)>& draw) {
  constexpr int kTrials = 10'000;
  RandomStream random(1, "coverage");
  double covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const SampleMean mean = draw(random);
    covered += mean.low <= truth && truth <= mean.high ? 1 : 0;
  }
  UNSCOPED_INFO("coverage " << covered / kTrials);
  return covered / kTrials;
}

// The reference values are from SciPy 1.10.1, by the calls in the comments.
TEST_CASE("intervals match those of SciPy") {
  // t.ppf(0.975, degrees)
  const std::map<std::size_t, double> quantiles{
      {1, 12.706204736432095},  {2, 4.302652729911275},     {3, 3.182446305284263},
      {4, 2.7764451051977987},  {9, 2.2621571627409915},    {30, 2.0422724563012373},
      {199, 1.971956544249395}, {10'000, 1.960201239890626}};
  for (const auto& [degrees, quantile] : quantiles) {
    CHECK(student_quantile(degrees) == near(quantile, 1e-8));
  }

  // ttest_1samp(a, 0).confidence_interval() and ttest_rel(a, b).confidence_interval()
  const Sample a{12.1, 9.8, 11.4, 10.9, 13.2, 10.1, 11.7};
  const Sample b{11.2, 9.9, 10.1, 10.6, 11.8, 9.4, 11.9};
  CHECK(mean_of(a).value == near(11.314285714285713));
  check_interval(mean_of(a), 10.22858800883208, 12.399983419739346);
  check_interval(paired_mean_difference(a, b), 0.02347268058837204, 1.2050987479830562);

  // binomtest(yes, n).proportion_ci(method="wilson")
  check_interval(rate_of(yes_in(0, 10)), 0, 0.27753279986288926);
  check_interval(rate_of(yes_in(1, 1)), 0.20654931437723745, 1);
  check_interval(rate_of(yes_in(7, 20)), 0.1811918241010821, 0.5671457233147637);
  check_interval(rate_of(yes_in(95, 100)), 0.8882495307680809, 0.978456320845632);

  // norm.interval(0.95, d.mean(), sem(d, ddof=0)), where d has one more win and one more loss
  Sample baseline = yes_in(9, 21);
  baseline[0] = 0;
  check_interval(paired_rate_difference(yes_in(2, 21), baseline), -0.5083593066664394,
                 -0.01337982376834318);
}

TEST_CASE("undefined values are left out, and too few give no interval") {
  CHECK(mean_of(Sample{1, kUndefined, 3}).n == 2);
  CHECK(mean_of(Sample{4}).value == 4);
  CHECK(std::isnan(mean_of(Sample{4}).low));
  CHECK(std::isnan(mean_of(Sample{kUndefined}).value));
  CHECK(std::isnan(rate_of(Sample{kUndefined}).value));
  CHECK(mean_of(Sample{0.1, 0.1, 0.1}).low == 0.1);
  CHECK(median_of({5, kUndefined, 1, 2}) == 2);
  CHECK(median_of({5, 3, 1, 2}) == 2.5);
  CHECK(paired_mean_difference(Sample{1, kUndefined, 5}, Sample{kUndefined, 1, 2}).value == 3);
}

TEST_CASE("intervals on means cover the truth 95% of the time") {
  const auto n = GENERATE(as<std::size_t>(), 2, 5, 30);
  CHECK(coverage_of(7, [&](RandomStream& random) {
          Sample values(n);
          std::ranges::generate(values, [&] { return 7 + 3 * random.normal(); });
          return mean_of(values);
        }) == near(0.95, 0.007));

  // What the two sides share is far larger than their difference.
  CHECK(coverage_of(0.5, [&](RandomStream& random) {
          Sample values;
          Sample baseline;
          while (values.size() < n) {
            values.push_back(baseline.emplace_back(100 * random.uniform()) + 0.5 + random.normal());
          }
          return paired_mean_difference(values, baseline);
        }) == near(0.95, 0.007));
}

// Counts are discrete, so at any one rate the coverage lies somewhat off 95%.
TEST_CASE("intervals on rates cover the truth about 95% of the time") {
  const double rate = GENERATE(0.3, 0.6, 0.95);
  const auto draw = [&](RandomStream& random, Sample& values, Sample& baseline) {
    while (values.size() < 40) {
      const double luck = random.uniform();
      values.push_back(luck < rate ? 1 : 0);
      baseline.push_back((random.chance(0.5) ? luck : random.uniform()) < rate - 0.2 ? 1 : 0);
    }
  };
  CHECK(coverage_of(rate, [&](RandomStream& random) {
          std::array<Sample, 2> sides;
          draw(random, sides[0], sides[1]);
          return rate_of(sides[0]);
        }) == near(0.95, 0.02));
  CHECK(coverage_of(0.2, [&](RandomStream& random) {
          std::array<Sample, 2> sides;
          draw(random, sides[0], sides[1]);
          return paired_rate_difference(sides[0], sides[1]);
        }) == near(0.95, 0.02));
}

}  // namespace
}  // namespace fuseloop::test
