#pragma once

#include "fusion/core/fields.hpp"
#include "sim/config/csv.hpp"
#include "sim/config/value.hpp"

namespace fuseloop {

/// Stores `value` in the field. If it does not fit, throws an InputError that says what would, and
/// leaves the field as it was.
void read_field(const Field::Target& target, const Value& value);

/// The file that a text value names, seen from where it was written.
std::filesystem::path path_in(const Value& value);

/// A CSV file whose values must lie in their columns' domains. Throws InputError.
CsvTable read_columns(const std::filesystem::path& file, std::span<const Column> columns,
                      CsvOptions options = {});

}  // namespace fuseloop
