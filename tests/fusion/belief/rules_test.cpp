#include "fusion/belief/bernoulli_rule.hpp"
#include "fusion/belief/shafer_rules.hpp"
#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

double after(BeliefRule& rule, int updates, Glimpse glimpse) {
  for (int i = 0; i < updates; ++i) {
    rule.update(glimpse);
  }
  return rule.total();
}

double logit(double belief) { return std::log(belief / (1 - belief)); }

TEST_CASE("the adaptive rules settle at the reference values") {
  const auto [n, by_terms, by_masses] =
      GENERATE(table<double, double, double>({{0.05, 0.7624, 0.5223},
                                              {0.3, 0.8333, 0.6569},
                                              {0.5, 0.9019, 0.7971},
                                              {0.7, 0.9737, 0.9477}}));
  TermwiseRule termwise({}, {});
  AdaptiveRule adaptive({}, {});
  CHECK(after(termwise, 200, {0.7, n}) == near(by_terms, 1e-4));
  CHECK(after(adaptive, 200, {0.7, n}) == near(by_masses, 1e-4));
}

TEMPLATE_TEST_CASE("a miss multiplies the log-odds by n, until belief is vacuous", "", AdaptiveRule,
                   TermwiseRule) {
  TestType rule({}, {});
  const double before = after(rule, 10, {0.9, 0.7});
  CHECK(logit(after(rule, 1, {0, 0.6})) == near(0.6 * logit(before)));
  CHECK_FALSE(rule.is_vacuous());
  CHECK(after(rule, 100, {0, 0.6}) == near(0.5));
  CHECK(rule.is_vacuous());
}

TEST_CASE("the order of evidence matters to the adaptive rule") {
  AdaptiveRule rising({}, {});
  AdaptiveRule falling({}, {});
  rising.update({0.3, 0.5});
  falling.update({0.9, 0.5});
  CHECK(after(rising, 1, {0.9, 0.5}) > after(falling, 1, {0.3, 0.5}) + 0.05);
}

TEST_CASE("n does not discount the first glimpse of a new object") {
  AdaptiveRule rule({}, {});
  rule.restart();
  CHECK(after(rule, 1, {0.7, 0.1}) == near(0.85));
  CHECK(after(rule, 1, {0.7, 0.1}) < 0.6);
}

TEST_CASE("Dempster's rule accrues to certainty, and never revises it") {
  DempsterRule rule({}, {});
  CHECK(after(rule, 1000, {0.6, 0.2}) == 1);
  CHECK(after(rule, 1000, {0, 0.2}) == 1);
  rule.restart();
  CHECK(rule.total() == 0.5);
}

TEST_CASE("the Bernoulli filter is Bayes' rule on existence") {
  const BernoulliRule::Options options{.survival = 0.9,
                                       .detection = 0.6,
                                       .true_match = 0.8,
                                       .match_spread = 0.1,
                                       .partial_share = 0.25};
  const auto bayes = [](double prior, double likelihood) {
    return prior * likelihood / (prior * likelihood + 1 - prior);
  };
  BernoulliRule rule(options, {});
  const double missed = bayes(0.9 * 0.5, 0.4);
  CHECK(after(rule, 1, {0, 1}) == near(missed));
  constexpr double kDensityOneSigmaOff = 2.4197072452;
  CHECK(after(rule, 1, {0.7, 1}) ==
        near(bayes(0.9 * missed, 0.4 + 0.6 * (0.25 + 0.75 * kDensityOneSigmaOff))));
}

TEST_CASE("the Bernoulli filter outlasts an occlusion, and drops a fair match, whatever n is") {
  BernoulliRule rule({}, {});
  after(rule, 20, {0.88, 0.1});
  after(rule, 15, {0, 0.1});
  CHECK_FALSE(rule.is_vacuous());
  rule.restart();
  after(rule, 15, {0.62, 0.9});
  CHECK(rule.is_vacuous());
}

}  // namespace
}  // namespace fuseloop::test
