#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {

/// Whether this Python is there and has the modules. If not, the test is reported as skipped.
inline bool python_has(const std::string& python, const std::string& modules) {
  const bool found = run_program({"env", python, "-c", "import " + modules}).exit_code == 0;
  if (!found) {
    WARN("SKIPPED: it needs " + python + " with " + modules);
  }
  return found;
}

}  // namespace fuseloop::test
