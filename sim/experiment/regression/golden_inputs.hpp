// The values that a golden result was recorded with, by which a failure can name its cause.
#pragma once

#include "sim/config/resolved.hpp"

namespace fuseloop {

/// By dotted key, as TOML. A file or a long value is a text that ends in its hash.
using GoldenInputs = std::map<std::string, std::string>;

/// All but the keys that no single run depends on. Throws InputError.
GoldenInputs golden_inputs(const Resolved& resolved);

/// A few lines such as "robot.max_braking: 1 -> 0.6". Given keys come before defaults.
std::vector<std::string> changed_inputs(const GoldenInputs& recorded, const Resolved& resolved);

}  // namespace fuseloop
