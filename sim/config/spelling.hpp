#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace fuseloop {

/// Insertions, deletions and replacements that turn one word into the other, whatever the case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// The first of the candidates nearest to `word`, of which there must be one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace fuseloop
