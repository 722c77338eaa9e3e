// Means with 95% confidence intervals. Undefined values, and pairs that have one, are left out.
#pragma once

#include <span>

#include "sim/trace/sweep_summary.hpp"

namespace fuseloop {

/// The 97.5% quantile of Student's t.
double student_quantile(std::size_t degrees_of_freedom);

/// Student's interval, which takes two values.
SampleMean mean_of(std::span<const double> values);
/// Wilson's interval, for values of 0 and 1.
SampleMean rate_of(std::span<const double> values);
double median_of(std::vector<double> values);

/// Student's interval on values[i] - baseline[i].
SampleMean paired_mean_difference(std::span<const double> values, std::span<const double> baseline);
/// Bonett and Price's interval for paired 0s and 1s. Student's would have no width whenever all
/// pairs agree.
SampleMean paired_rate_difference(std::span<const double> values, std::span<const double> baseline);

}  // namespace fuseloop
