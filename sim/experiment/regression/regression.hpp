// Runs scenarios over their seeds, and holds each run to the scenario's expectations and to its
// golden result, if it has one.
#pragma once

#include "sim/experiment/regression/discovery.hpp"
#include "sim/experiment/worker_pool.hpp"
#include "sim/scenario/loader.hpp"
#include "sim/trace/test_report.hpp"

namespace fuseloop {

struct RegressionOptions {
  enum class Goldens : std::uint8_t { compare, ignore_digests, update, ignore };

  std::vector<std::string> overrides;  ///< "KEY=VALUE"
  std::optional<std::size_t> seeds;    ///< In place of each scenario's own count.
  Goldens goldens = Goldens::compare;
};

/// A scenario that is not valid is reported, and the others still run.
TestReport test_scenarios(const Suite& suite, ScenarioLoader& loader,
                          const RegressionOptions& options, const PoolOptions& pool);

}  // namespace fuseloop
