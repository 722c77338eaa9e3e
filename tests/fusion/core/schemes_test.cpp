#include "fusion/core/schemes.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "fusion/core/maths.hpp"
#include "tests/support/property.hpp"

namespace fuseloop::test {
namespace {

using Experts = std::vector<std::vector<double>>;

Distribution in_proportion(std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) {
    weight /= total;
  }
  return weights;
}

/// Empty for a total veto.
std::vector<double> weights_of(const std::optional<std::vector<double>>& result) {
  return result.value_or(std::vector<double>{});
}

bool same_weights(const std::optional<std::vector<double>>& result,
                  const std::vector<double>& expected) {
  return std::ranges::equal(weights_of(result), expected,
                            [](double a, double b) { return std::abs(a - b) < 1e-9; });
}

std::size_t any_count(int low, int high) {
  return static_cast<std::size_t>(any_integer(low, high));
}

Consistency any_consistency(std::size_t size) {
  Consistency consistency(size);
  std::ranges::generate(consistency, [] { return any_real(0.01, 0.99); });
  return consistency;
}

Distribution any_distribution(std::size_t size) { return in_proportion(any_consistency(size)); }

std::vector<InverseModel> any_inverse_models(std::size_t size) {
  std::vector<InverseModel> experts(any_count(1, 4));
  for (InverseModel& expert : experts) {
    expert.opinions.resize(4);
    std::ranges::generate(expert.opinions, [size] { return any_distribution(size); });
    expert.reading = any_count(0, 3);
  }
  return experts;
}

Experts stated_opinions(const std::vector<InverseModel>& experts) {
  Experts opinions;
  for (const InverseModel& expert : experts) {
    opinions.push_back(expert.opinions[expert.reading]);
  }
  return opinions;
}

Distribution naive_product(const Experts& experts) {
  std::vector<double> product(experts.front().size(), 1.0);
  for (const std::vector<double>& expert : experts) {
    std::ranges::transform(product, expert, product.begin(), std::multiplies{});
  }
  return in_proportion(product);
}

/// Eq. 15 over the opinions 0 to 40.
Consistency bell_around(double centre) {
  Consistency consistency(41);
  for (std::size_t a = 0; a < consistency.size(); ++a) {
    consistency[a] = portable::exp(-square((static_cast<double>(a) - centre) / 4) / 2);
  }
  return consistency;
}

std::size_t favourite(const Distribution& distribution) {
  return static_cast<std::size_t>(std::ranges::max_element(distribution) - distribution.begin());
}

TEST_CASE("the fusion of one expert is that expert") {
  for_all(100, [] {
    const Consistency expert = any_consistency(any_count(1, 20));
    RC_ASSERT(same_weights(fuse_direct(Experts{expert}), in_proportion(expert)));
    RC_ASSERT(same_weights(fuse_with_diagnosis(Experts{expert}), in_proportion(expert)));
  });
}

TEST_CASE("direct fusion and fusion with diagnosis are the product") {
  for_all(100, [] {
    const std::size_t size = any_count(1, 20);
    Experts experts(any_count(2, 9));
    std::ranges::generate(experts, [size] { return any_consistency(size); });
    RC_ASSERT(same_weights(fuse_direct(experts), naive_product(experts)));
    RC_ASSERT(same_weights(fuse_with_diagnosis(experts), naive_product(experts)));
  });
}

TEST_CASE("experts on separate dimensions keep their marginals") {
  for_all(100, [] {
    const Consistency on_rows = any_consistency(any_count(1, 8));
    const Consistency on_columns = any_consistency(any_count(1, 8));
    Experts experts(2);
    for (const double row : on_rows) {
      experts[0].insert(experts[0].end(), on_columns.size(), row);
      experts[1].insert(experts[1].end(), on_columns.begin(), on_columns.end());
    }
    const Distribution fused = weights_of(fuse_with_diagnosis(experts));
    Distribution rows(on_rows.size());
    Distribution columns(on_columns.size());
    for (std::size_t cell = 0; cell < fused.size(); ++cell) {
      rows[cell / columns.size()] += fused[cell];
      columns[cell % columns.size()] += fused[cell];
    }
    RC_ASSERT(same_weights(rows, in_proportion(on_rows)));
    RC_ASSERT(same_weights(columns, in_proportion(on_columns)));
  });
}

TEST_CASE("inverse fusion is the product only with the prior of eq. 13") {
  for_all(100, [] {
    const std::size_t size = any_count(3, 12);
    const std::vector<InverseModel> experts = any_inverse_models(size);
    const Distribution product = naive_product(stated_opinions(experts));
    RC_ASSERT(same_weights(fuse_inverse(experts, weights_of(product_prior(experts))), product));
    RC_ASSERT(!same_weights(fuse_inverse(experts), product));
    RC_ASSERT(!same_weights(fuse_inverse(experts, any_distribution(size)), product));
  });
}

TEST_CASE("inverse fusion follows eq. 10") {
  // P(D = 0 | A) is 2/3, 2/5 and, for an opinion that is never held, 0.
  const std::vector<InverseModel> experts{{{{0.5, 0.5, 0}, {0.25, 0.75, 0}}, 0}};
  CHECK(same_weights(fuse_inverse(experts), {5.0 / 8, 3.0 / 8, 0}));
  CHECK(same_weights(fuse_inverse(experts, Distribution{0.3, 0.5, 0.2}), {0.5, 0.5, 0}));
  CHECK(same_weights(product_prior(experts), {3.0 / 8, 5.0 / 8, 0}));
}

TEST_CASE("Fig. 1, reconstructed: inverse fusion picks what neither expert wants") {
  // The readings 0 to 10 call for the opinions 15 to 25. These two ask for 23 and 25.
  std::vector<InverseModel> experts{{{}, 8}, {{}, 10}};
  for (InverseModel& expert : experts) {
    for (int centre = 15; centre <= 25; ++centre) {
      expert.opinions.push_back(in_proportion(bell_around(centre)));
    }
  }
  const Distribution product =
      weights_of(fuse_with_diagnosis(Experts{bell_around(23), bell_around(25)}));
  CHECK(favourite(product) == 24);
  // Dividing by P(A) rewards what an expert seldom says: over two deviations beyond either wish.
  const std::size_t inverse_choice = favourite(weights_of(fuse_inverse(experts)));
  CHECK(inverse_choice > 25 + 2 * 4);
  CHECK(product.at(inverse_choice) < 0.01 * product.at(24));
}

TEST_CASE("hundreds of experts do not underflow") {
  Experts experts(800, {1e-200, 1e-200, 0});
  experts.push_back({1e-310, 3e-310, 1});
  CHECK(same_weights(fuse_with_diagnosis(experts), {0.25, 0.75, 0}));
}

TEST_CASE("a total veto is a value") {
  CHECK_FALSE(fuse_with_diagnosis(Experts{{1, 0}, {0, 1}}));
  CHECK_FALSE(fuse_direct(Experts{{0, 0}}));
  const std::vector<InverseModel> opposed{{{{1, 0}, {0, 1}}, 0}, {{{1, 0}, {0, 1}}, 1}};
  CHECK_FALSE(fuse_inverse(opposed));
}

TEST_CASE("a consistency survives the trip through P1 and P0") {
  for_all(200, [] {
    const Consistency consistency = any_consistency(any_count(2, 20));
    Consistency opposite(consistency.size());
    std::ranges::transform(consistency, opposite.begin(), [](double c) { return 1 - c; });
    RC_ASSERT(same_weights(to_consistency(in_proportion(consistency), in_proportion(opposite)),
                           consistency));
  });
}

TEST_CASE("an opinion survives the trip through a consistency") {
  for_all(200, [] {
    const Distribution opinion = any_distribution(any_count(2, 20));
    const double ceiling = std::ranges::max(opinion) * std::max(1.0, any_real(0.5, 3));
    const Consistency consistency =
        weights_of(to_consistency(opinion, inconsistent_opinion(opinion, ceiling)));
    RC_ASSERT(same_weights(fuse_with_diagnosis(Experts{consistency}), opinion));
    RC_ASSERT(std::abs(consistency[0] - opinion[0] / ceiling) < 1e-9);
  });
}

TEST_CASE("the conversion has a value at its singular points") {
  const Distribution crossing{0.125, 0.25, 0.25, 0.375};
  CHECK(same_weights(to_consistency(crossing, inconsistent_opinion(crossing, 0.5)),
                     {0.25, 0.5, 0.5, 0.75}));
  const Distribution uniform(3, 1.0 / 3);
  CHECK(same_weights(inconsistent_opinion(uniform, 1.0 / 3), uniform));
  CHECK(same_weights(to_consistency(uniform, uniform), {1, 1, 1}));
}

TEST_CASE("P1 and P0 that cannot mix to a uniform prior have no consistency") {
  CHECK_FALSE(to_consistency(Distribution{0.9, 0.1}, Distribution{0.8, 0.2}));
  CHECK_FALSE(to_consistency(Distribution{0.9, 0.1}, Distribution{0.9, 0.1}));
}

TEST_CASE("the fusion schemes refuse malformed experts") {
  CHECK_THROWS_AS(fuse_direct({}), std::invalid_argument);
  CHECK_THROWS_AS(fuse_direct(Experts{{1, 1}, {1}}), std::invalid_argument);
  CHECK_THROWS_AS(fuse_direct(Experts{{1, -1}}), std::invalid_argument);
  CHECK_THROWS_AS(fuse_direct(Experts{{1, kUndefined}}), std::invalid_argument);
  const std::vector<InverseModel> unknown_reading{{{{0.5, 0.5}}, 1}};
  CHECK_THROWS_AS(fuse_inverse(unknown_reading), std::invalid_argument);
  CHECK_THROWS_AS(inconsistent_opinion(Distribution{0.9, 0.1}, 0.8), std::invalid_argument);
}

}  // namespace
}  // namespace fuseloop::test
