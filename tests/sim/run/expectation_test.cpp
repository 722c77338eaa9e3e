#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("an expectation passes only on a defined value within its bounds") {
  const auto [expectation, passes, observed] = GENERATE(table<std::string, bool, std::string>({
      {"metric='collisions', max=0", true, "0"},
      {"metric='collisions', min=1", false, "0"},
      {"metric='time_to_goal', min=0", false, "undefined"},
      {"outcome='completed'", true, "completed"},
      {"outcome='goal_reached'", false, "completed"},
      {"signal='truth.speed', min=0.9, max=1.7, during=[1, 3]", true, "1 at 1 s"},
      {"signal='truth.speed', max=1.2, during=[0, 1.3]", false, "1.3 at 1.3 s"},
      {"signal='truth.heading', max='1 deg'", true, "0 at 0 s"},
      {"signal='truth.speed', min=0, during=[8, 9]", false, "no sample"},
      {"signal='truth.clearance', min=0", false, "undefined at 0 s"},
  }));
  INFO(expectation);
  const RunResult result = record("duration = 3\ntask.type = 'drive'\navoidance.type = 'none'",
                                  {"expect=[{" + expectation + "}]"})
                               .result;
  CHECK(result.passed() == passes);
  CHECK(result.verdicts.at(0).observed == observed);
}

}  // namespace
}  // namespace fuseloop::test
