#include "sim/config/files.hpp"
#include "sim/config/input_error.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace fuseloop::test {
namespace {

TEST_CASE("each input of the fuzzers' corpus is taken or, if it is named so, refused") {
  for (const auto& [name, target] : fuzz_targets()) {
    for (const auto& entry :
         std::filesystem::directory_iterator(source_path("tests/fuzz/corpus") / name)) {
      INFO(entry.path());
      const std::string input = read_file(entry.path());
      if (entry.path().filename().string().starts_with("refused")) {
        CHECK_THROWS_AS(target(input), InputError);
      } else {
        CHECK_NOTHROW(target(input));
      }
    }
  }
}

}  // namespace
}  // namespace fuseloop::test
