#pragma once

#include "fusion/core/fields.hpp"

namespace fuseloop {

/// A JSON Schema (draft 7) of the declared fields. It requires no keys, since any may be inherited.
std::string json_schema(std::string_view title, const Fields::Body& describe);

/// The same as Markdown tables.
std::string reference_tables(const Fields::Body& describe);

}  // namespace fuseloop
