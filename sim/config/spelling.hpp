#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace fuseloop {

/// Whatever the case.
bool is_same_word(std::string_view a, std::string_view b);

/// The first of the candidates nearest to `word`, of which there must be one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

/// For a line, counted from 1, that a parser refused: "; " and what the eye would miss there, if
/// any.
std::string hidden_slip(std::string_view text, std::size_t line);

}  // namespace fuseloop
