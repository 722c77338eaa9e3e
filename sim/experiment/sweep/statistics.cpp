#include "sim/experiment/sweep/statistics.hpp"

#include <algorithm>
#include <numeric>

namespace fuseloop {
namespace {

constexpr double kConfidence = 0.95;
constexpr double kNormalQuantile = 1.959963984540054;

/// P(|T| < sqrt(degrees) tan(angle)), by the finite series that whole degrees of freedom have.
double student_coverage(double angle, std::size_t degrees) {
  const auto [sine, cosine] = portable::sincos(angle);
  const bool odd = degrees % 2 == 1;
  double term = odd ? cosine : 1;
  double sum = 0;
  for (std::size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
    sum += term;
    term *= square(cosine) * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return odd ? (angle + sine * sum) * 2 / kPi : sine * sum;
}

std::vector<double> defined_values(std::span<const double> values) {
  std::vector<double> defined;
  std::ranges::copy_if(values, std::back_inserter(defined),
                       [](double value) { return !std::isnan(value); });
  return defined;
}

std::vector<double> differences(std::span<const double> values, std::span<const double> baseline) {
  std::vector<double> result(values.size());
  std::ranges::transform(values, baseline, result.begin(), std::minus{});
  return result;
}

}  // namespace

double student_quantile(std::size_t degrees_of_freedom) {
  double low = 0;
  double high = kPi / 2;
  for (int halving = 0; halving < std::numeric_limits<double>::digits; ++halving) {
    const double middle = std::midpoint(low, high);
    (student_coverage(middle, degrees_of_freedom) < kConfidence ? low : high) = middle;
  }
  return std::sqrt(static_cast<double>(degrees_of_freedom)) * portable::tan(high);
}

SampleMean mean_of(std::span<const double> values) {
  const std::vector<double> sample = defined_values(values);
  if (sample.size() < 2) {
    return {sample.size(), sample.empty() ? kUndefined : sample.front()};
  }
  // Summing around the first value makes the mean of equal values exact.
  const auto n = static_cast<double>(sample.size());
  double sum = 0;
  for (const double value : sample) {
    sum += value - sample.front();
  }
  const double mean = sample.front() + sum / n;
  double squares = 0;
  for (const double value : sample) {
    squares += square(value - mean);
  }
  const double margin = student_quantile(sample.size() - 1) * std::sqrt(squares / (n - 1) / n);
  return {sample.size(), mean, mean - margin, mean + margin};
}

SampleMean rate_of(std::span<const double> values) {
  const auto yes = static_cast<double>(std::ranges::count(values, 1.0));
  const auto no = static_cast<double>(std::ranges::count(values, 0.0));
  const double n = yes + no;
  if (n == 0) {
    return {};
  }
  const double z2 = square(kNormalQuantile);
  const double centre = (yes + z2 / 2) / (n + z2);
  const double margin = kNormalQuantile * std::sqrt(yes * no / n + z2 / 4) / (n + z2);
  return {static_cast<std::size_t>(n), yes / n, yes == 0 ? 0 : centre - margin,
          no == 0 ? 1 : centre + margin};
}

double median_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  const std::size_t n = values.size();
  return n == 0 ? kUndefined : std::midpoint(values[(n - 1) / 2], values[n / 2]);
}

SampleMean paired_mean_difference(std::span<const double> values,
                                  std::span<const double> baseline) {
  return mean_of(differences(values, baseline));
}

SampleMean paired_rate_difference(std::span<const double> values,
                                  std::span<const double> baseline) {
  const std::vector<double> pairs = defined_values(differences(values, baseline));
  if (pairs.empty()) {
    return {};
  }
  const auto n = static_cast<double>(pairs.size());
  const auto wins = static_cast<double>(std::ranges::count(pairs, 1.0));
  const auto losses = static_cast<double>(std::ranges::count(pairs, -1.0));
  // Wald's interval, after one more win and one more loss.
  const double centre = (wins - losses) / (n + 2);
  const double variance = (wins + losses + 2) / (n + 2) - square(centre);
  const double margin = kNormalQuantile * std::sqrt(variance / (n + 2));
  return {pairs.size(), (wins - losses) / n, std::max(-1.0, centre - margin),
          std::min(1.0, centre + margin)};
}

}  // namespace fuseloop
