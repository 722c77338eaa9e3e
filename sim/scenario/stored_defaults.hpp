// A stored scenario spells out every default, so that it repeats its run under any version. Those
// values must still follow the keys that they were derived from, when such a key is overridden.
#pragma once

#include <filesystem>
#include <string_view>

#include "fusion/core/fields.hpp"
#include "sim/config/value.hpp"

namespace fuseloop {

/// Flags the values of `document` that `file`, whose content is `text`, holds only as a record of
/// the default. One that differs from today's default stays in force, so the run stays the same.
void flag_stored_defaults(Value& document, const std::filesystem::path& file, std::string_view text,
                          const Fields::Body& describe);

}  // namespace fuseloop
