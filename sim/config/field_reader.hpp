#pragma once

#include "fusion/core/fields.hpp"
#include "sim/config/value.hpp"

namespace fuseloop {

/// Stores `value` in the field. If it does not fit, throws an InputError that says what would, and
/// leaves the field as it was.
void read_field(const Field::Target& target, const Value& value);

/// The file that a text value names, seen from where it was written.
std::filesystem::path path_in(const Value& value);

}  // namespace fuseloop
