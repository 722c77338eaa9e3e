// The loaders, each as a function of arbitrary bytes. libFuzzer drives them in `./dev fuzz`, and
// the tests replay corpus/NAME, which holds each one's first inputs and its findings.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace fuseloop::test {

/// Each may throw InputError. Any other exception is a finding.
const std::map<std::string, std::function<void(std::string_view)>>& fuzz_targets();

}  // namespace fuseloop::test
