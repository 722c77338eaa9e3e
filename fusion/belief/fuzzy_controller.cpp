#include "fusion/belief/fuzzy_controller.hpp"

namespace fuseloop {
namespace {

void describe_set(Fields& fields, std::string_view key, Trapezoid& set, Domain domain,
                  std::string_view doc) {
  Row row{set.start, set.full, set.fading, set.end};
  const std::vector<Column> columns{
      {"start", domain}, {"full", domain}, {"fading", domain}, {"end", domain}};
  fields.visit({key, Field::Tuple{&row, columns}, doc});
  if (!std::ranges::is_sorted(row) || row.front() == row.back()) {
    fields.reject(key, "its four corners must be in rising order, and the last above the first");
  }
  set = {row[0], row[1], row[2], row[3]};
}

void describe_sets(Fields& fields, FuzzyController::Options& options) {
  constexpr Domain kShare = unitless(0, 1);
  constexpr Domain kSpeed{-FuzzyController::kFastest, FuzzyController::kFastest, "m/s"};
  constexpr std::string_view kError = "LOCALIZATION: the tracking error over the field of view.";
  constexpr std::string_view kClosing = "VIEWPOINT: the robot's speed towards the object.";
  describe_set(fields, "good", options.localization[0], kShare, kError);
  describe_set(fields, "poor", options.localization[1], kShare, kError);
  describe_set(fields, "degrading", options.viewpoint[0], kSpeed, kClosing);
  describe_set(fields, "same", options.viewpoint[1], kSpeed, kClosing);
  describe_set(fields, "improving", options.viewpoint[2], kSpeed, kClosing);
  describe_set(fields, "pessimistic", options.n[0], kShare, "A set of n.");
  describe_set(fields, "neutral", options.n[1], kShare, "A set of n.");
  describe_set(fields, "optimistic", options.n[2], kShare, "A set of n.");
}

void describe_rule_table(Fields& fields, FuzzyController::Options& options) {
  static constexpr std::array<std::string_view, 6> kCells{"good_degrading", "good_same",
                                                          "good_improving", "poor_degrading",
                                                          "poor_same",      "poor_improving"};
  for (std::size_t cell = 0; cell < kCells.size(); ++cell) {
    fields.word(
        kCells[cell], options.table[cell],
        {"pessimistic", "neutral", "optimistic", "generally pessimistic", "generally neutral",
         "generally optimistic", "very pessimistic", "very neutral", "very optimistic"},
        "What n is.");
  }
}

}  // namespace

double Trapezoid::membership(double value) const {
  if (value < full) {
    return value <= start ? 0 : (value - start) / (full - start);
  }
  if (value > fading) {
    return value >= end ? 0 : (end - value) / (end - fading);
  }
  return 1;
}

void FuzzyController::Options::describe(Fields& fields) {
  fields.table("sets", "The fuzzy sets, as trapezoids.",
               [&](Fields& own) { describe_sets(own, *this); });
  fields.table("hedges", "The powers to which hedges raise a membership.", [&](Fields& own) {
    own.real("generally", generally, unitless(0.01, 100), "Under 1, it widens a set.");
    own.real("very", very, unitless(0.01, 100), "Over 1, it narrows a set.");
  });
  fields.table("table", "The fuzzy rules, by LOCALIZATION and VIEWPOINT.",
               [&](Fields& own) { describe_rule_table(own, *this); });
}

FuzzyController::FuzzyController(const Options& options) : options_(options) {
  const std::array powers{1.0, options.generally, options.very};
  for (std::size_t rule = 0; rule < consequents_.size(); ++rule) {
    const auto outlook = static_cast<std::size_t>(options.table[rule]);
    const Trapezoid& set = options.n[outlook % options.n.size()];
    for (std::size_t i = 0; i < kResolution; ++i) {
      consequents_[rule][i] =
          portable::pow(set.membership(n_at(i)), powers[outlook / options.n.size()]);
    }
  }
}

double FuzzyController::n(double tracking_error, double closing_speed) const {
  tracking_error = std::clamp(tracking_error, 0.0, 1.0);
  closing_speed = std::clamp(closing_speed, -kFastest, kFastest);
  const std::size_t columns = options_.viewpoint.size();
  Samples aggregate{};
  for (std::size_t rule = 0; rule < consequents_.size(); ++rule) {
    const double strength =
        std::min(options_.localization[rule / columns].membership(tracking_error),
                 options_.viewpoint[rule % columns].membership(closing_speed));
    for (std::size_t i = 0; strength > 0 && i < kResolution; ++i) {
      aggregate[i] = std::max(aggregate[i], std::min(strength, consequents_[rule][i]));
    }
  }

  double area = 0;
  double moment = 0;
  for (std::size_t i = 0; i < kResolution; ++i) {
    area += aggregate[i];
    moment += aggregate[i] * n_at(i);
  }
  return area > 0 ? moment / area : 0.5;
}

}  // namespace fuseloop
