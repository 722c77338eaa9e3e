// The claims that a scenario makes about its run. What is undefined never meets one.
#pragma once

#include "fusion/core/fields.hpp"
#include "sim/trace/records.hpp"
#include "sim/trace/result.hpp"

namespace fuseloop {

inline constexpr Domain kAnyBound{.min = -1e12, .max = 1e12, .unit = "", .may_be_angle = true};

struct Expectation {
  enum class Subject : std::uint8_t { metric, signal, outcome };

  Subject subject{};
  std::string name;  ///< Of the metric, the signal or the outcome.
  std::optional<double> min;
  std::optional<double> max;
  Time from{};
  Time until = Time::max();
  double share = 1;   ///< Of the seeds of a test or sweep, in which it must hold.
  std::string place;  ///< Where its name was written.

  void describe(Fields& fields);
  std::string claim() const;
};

class ExpectationChecker final : public Recorder {
 public:
  /// Throws InputError if an expectation names a signal or a metric that is not among these.
  ExpectationChecker(std::span<const Expectation> expectations, std::span<const Signal> signals,
                     std::span<const Metric> metrics);

  void record_frame(const Frame& frame) override;

  /// `result` must have its outcome and metrics.
  std::vector<Verdict> verdicts(const RunResult& result) const;

 private:
  /// The sample of a signal that came nearest to breaking its bounds, or broke them most.
  struct Watch {
    std::size_t signal = 0;
    std::optional<Time> time;
    double value = 0;
    double room = kInfinity;
  };

  std::span<const Expectation> expectations_;
  std::vector<Watch> watches_;
};

}  // namespace fuseloop
