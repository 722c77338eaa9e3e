// TOML text in and out. Syntax errors are InputErrors with their place.
#pragma once

#include "sim/config/value.hpp"

namespace fuseloop {

/// In bytes, with all its dotted parts.
inline constexpr std::size_t kLongestKey = 256;

Value parse_toml(std::string_view text, const std::shared_ptr<const Source>& source);

/// One value from the command line, where a bare word is a string. `key` is for messages.
Value parse_toml_value(std::string_view key, std::string_view text,
                       const std::shared_ptr<const Source>& source);

std::string toml_string(std::string_view text);
/// Quoted only if it has to be.
std::string toml_key(std::string_view key);

}  // namespace fuseloop
