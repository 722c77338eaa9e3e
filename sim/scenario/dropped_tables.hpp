// A list replaces the inherited one, which is easily missed where it is written as [[expect]].
#pragma once

#include <string>
#include <vector>

#include "sim/config/value.hpp"

namespace fuseloop {

/// A note for each [[expect]] or [[events]] list that drops inherited entries. An empty list is
/// taken as meant, and so is a new entry on the same subject.
std::vector<std::string> dropped_table_notes(const Value& document);

}  // namespace fuseloop
