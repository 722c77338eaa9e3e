#include "sim/metrics/expectation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"
#include "sim/metrics/scores.hpp"

namespace fuseloop {
namespace {

/// How far inside its bounds a value lies. Negative outside them, and least if it is undefined.
double room_within(const Expectation& expectation, double value) {
  if (std::isnan(value)) {
    return -kInfinity;
  }
  return std::min(expectation.min ? value - *expectation.min : kInfinity,
                  expectation.max ? *expectation.max - value : kInfinity);
}

std::string observed_text(double value) {
  return std::isnan(value) ? "undefined" : fmt::format("{:.6g}", value);
}

/// With `takes_dotted`, any name with a dot will do as well.
bool describe_word(Fields& fields, std::string_view key, const std::vector<std::string_view>& words,
                   bool takes_dotted, std::string_view doc, std::string& name) {
  std::size_t index = 0;
  std::string dotted;
  const Field::Word word{&index, words, takes_dotted ? &dotted : nullptr};
  const bool given = fields.visit({key, word, doc, Presence::optional});
  if (given) {
    name = dotted.empty() ? words[index] : dotted;
  }
  return given;
}

/// Empty if `expectation` names one of `published`.
template <typename Named>
std::string unknown_name(const Expectation& expectation, std::string_view what,
                         std::span<const Named> published) {
  std::vector<std::string_view> names(published.size());
  std::ranges::transform(published, names.begin(), &Named::name);
  if (std::ranges::find(names, expectation.name) != names.end()) {
    return "";
  }
  return fmt::format("{}: unknown {}; the nearest is {}\n    published here: {}", expectation.place,
                     what, nearest_word(expectation.name, names), fmt::join(names, ", "));
}

void describe_subject(Fields& fields, Expectation& expectation) {
  static const std::vector<Metric> standard = Scores().metrics();
  std::vector<std::string_view> metrics(standard.size());
  std::ranges::transform(standard, metrics.begin(), &Metric::name);
  fields.either({"metric", "signal", "outcome"});
  if (describe_word(fields, "metric", metrics, true, "The metric to bound.", expectation.name)) {
    expectation.place = fields.place("metric");
  }
  if (fields.text("signal", expectation.name, "The signal to bound, at every sample in `during`.",
                  Presence::optional)) {
    expectation.subject = Expectation::Subject::signal;
    expectation.place = fields.place("signal");
  }
  if (describe_word(fields, "outcome", {kOutcomeNames.begin(), kOutcomeNames.end()}, false,
                    "How the run must end.", expectation.name)) {
    expectation.subject = Expectation::Subject::outcome;
  }
}

}  // namespace

void Expectation::describe(Fields& fields) {
  describe_subject(fields, *this);
  fields.real("min", min, kAnyBound, "The lowest value that passes, in the subject's own unit.");
  fields.real("max", max, kAnyBound, "The highest value that passes.");
  if (subject == Subject::outcome && (min || max)) {
    fields.reject(min ? "min" : "max", "an outcome takes no bounds");
  } else if (subject != Subject::outcome && !min && !max) {
    fields.reject("min", "is missing; give min, max or both");
  } else if (min && max && *min > *max) {
    fields.reject("min", fmt::format("must not be above max, {}", *max));
  }

  fields.real("share", share, unitless(1e-6, 1),
              "In a test or a sweep, the share of the seeds in which it must hold.");

  Row window(2);
  if (fields.visit(
          {"during", Field::Tuple{&window, {{"from", kAnyInstant}, {"until", kAnyInstant}}},
           "The window of time for a signal, both ends included. Without it, the whole run.",
           Presence::optional})) {
    from = to_time(window[0]);
    until = to_time(window[1]);
    if (subject != Subject::signal) {
      fields.reject("during", "applies only to a signal");
    } else if (until < from) {
      fields.reject("during", "must not end before it starts");
    }
  }
}

std::string Expectation::claim() const {
  if (subject == Subject::outcome) {
    return "outcome is " + name;
  }
  std::string text = name;
  if (max) {
    text = fmt::format("{}{} <= {:g}", min ? fmt::format("{:g} <= ", *min) : "", name, *max);
  } else if (min) {
    text = fmt::format("{} >= {:g}", name, *min);
  }
  if (until != Time::max()) {
    text += fmt::format(" from {:g} to {:g} s", to_seconds(from), to_seconds(until));
  }
  return text;
}

ExpectationChecker::ExpectationChecker(std::span<const Expectation> expectations,
                                       std::span<const Signal> signals,
                                       std::span<const Metric> metrics)
    : expectations_(expectations), watches_(expectations.size()) {
  std::vector<std::string> problems;
  for (std::size_t i = 0; i < expectations_.size(); ++i) {
    const Expectation& expectation = expectations_[i];
    if (expectation.subject == Expectation::Subject::signal) {
      watches_[i].signal = find_signal(signals, expectation.name).value_or(0);
      problems.push_back(unknown_name(expectation, "signal", signals));
    } else if (expectation.subject == Expectation::Subject::metric) {
      problems.push_back(unknown_name(expectation, "metric", metrics));
    }
  }
  std::erase(problems, "");
  if (!problems.empty()) {
    throw InputError(fmt::to_string(fmt::join(problems, "\n")));
  }
}

void ExpectationChecker::record_frame(const Frame& frame) {
  for (std::size_t i = 0; i < expectations_.size(); ++i) {
    const Expectation& expectation = expectations_[i];
    if (expectation.subject == Expectation::Subject::signal && expectation.from <= frame.time &&
        frame.time <= expectation.until) {
      Watch& watch = watches_[i];
      const double value = frame.values[watch.signal];
      if (const double room = room_within(expectation, value); !watch.time || room < watch.room) {
        watch = {watch.signal, frame.time, value, room};
      }
    }
  }
}

std::vector<Verdict> ExpectationChecker::verdicts(const RunResult& result) const {
  std::vector<Verdict> verdicts;
  for (std::size_t i = 0; i < expectations_.size(); ++i) {
    const Expectation& expectation = expectations_[i];
    const Watch& watch = watches_[i];
    Verdict& verdict = verdicts.emplace_back(Verdict{expectation.claim(), "no sample", false});
    if (expectation.subject == Expectation::Subject::outcome) {
      verdict.observed = name_of(result.outcome);
      verdict.passed = verdict.observed == expectation.name;
    } else if (expectation.subject == Expectation::Subject::metric) {
      const double value = result.metric(expectation.name).value_or(kUndefined);
      verdict.observed = observed_text(value);
      verdict.passed = room_within(expectation, value) >= 0;
    } else if (watch.time) {
      verdict.observed =
          fmt::format("{} at {:g} s", observed_text(watch.value), to_seconds(*watch.time));
      verdict.passed = watch.room >= 0;
    }
  }
  return verdicts;
}

}  // namespace fuseloop
