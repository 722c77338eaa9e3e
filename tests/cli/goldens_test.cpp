// A change of behaviour must be meant: `fuseloop test scenarios --update` records it.
#include "sim/experiment/regression/discovery.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("every bundled scenario has a golden result, and meets it") {
  const std::string folder = source_path("scenarios");
  const Suite suite = discover_scenarios(std::array{folder}, Bundle());
  for (std::filesystem::path file : suite.files) {
    INFO(file);
    CHECK(exists(file.replace_extension(".golden")));
  }
  const Finished test = run_fuseloop({"test", folder});
  INFO(test.out);
  CHECK(test.exit_code == 0);
}

}  // namespace
}  // namespace fuseloop::test
