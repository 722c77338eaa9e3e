#include <cstdint>
#include <cstdlib>

#include "sim/config/input_error.hpp"
#include "tests/fuzz/targets.hpp"

/// FUSELOOP_FUZZ names the target.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("FUSELOOP_FUZZ");
  static const auto& target =
      fuseloop::test::fuzz_targets().at(name != nullptr ? name : "scenario");
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const fuseloop::InputError&) {
    return 0;
  }
  return 0;
}
