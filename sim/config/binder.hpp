#pragma once

#include "sim/config/resolved.hpp"
#include "sim/config/value.hpp"

namespace fuseloop {

/// Fills the fields that `describe` declares from `document`. Throws one InputError that lists
/// every problem, each with its place, its key, its value and what is allowed.
Resolved bind_document(const Value& document, const Fields::Body& describe);

/// The same, but it passes over the problems.
Resolved rehearse_document(const Value& document, const Fields::Body& describe);

}  // namespace fuseloop
