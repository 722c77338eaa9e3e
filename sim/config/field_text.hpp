// Fields in words, for messages, the reference page and the resolved scenario.
#pragma once

#include "fusion/core/fields.hpp"

namespace fuseloop {

bool is_angular(const Domain& domain);

/// As in "from 0.1 to 30 m".
std::string range_text(const Domain& domain);

/// As in "a number from 0.1 to 30 m".
std::string allowed_text(const Field::Target& target);

/// The field's present value as TOML that reads back exactly. Empty for a file.
std::string value_text(const Field::Target& target);

}  // namespace fuseloop
