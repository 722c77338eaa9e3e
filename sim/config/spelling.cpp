#include "sim/config/spelling.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace fuseloop {
namespace {

bool is_same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Insertions, deletions and replacements that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < b.size(); ++i) {
      const bool same = is_same_letter(letter, b[i]);
      const std::size_t best = std::min({row[i] + 1, row[i + 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[i + 1], best);
    }
  }
  return row.back();
}

}  // namespace

bool is_same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, is_same_letter);
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
  constexpr std::size_t kLongestWord = 100;
  word = word.substr(0, kLongestWord);
  // "speed" is nearer to "max_speed" than a count of edits says.
  const auto distance = [word](std::string_view candidate) {
    const bool overlaps = std::min(word.size(), candidate.size()) > 2 &&
                          (candidate.find(word) != std::string_view::npos ||
                           word.find(candidate) != std::string_view::npos);
    return edit_distance(word, candidate) * (overlaps ? 1 : 4);
  };
  return *std::ranges::min_element(candidates, {}, distance);
}

std::string hidden_slip(std::string_view text, std::size_t line) {
  for (; line > 1 && !text.empty(); --line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  text = text.substr(0, text.find('\n'));
  text.remove_suffix(text.ends_with('\r') ? 1 : 0);
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSlips{
      {{"\r", "a lone CR; save the file with LF or CRLF line ends"},
       {"\u00A0", "a no-break space; type a plain one"},
       {"\u201C", "a curly quote; type a straight one"},
       {"\u2018", "a curly quote; type a straight one"},
       {"\u2212", "a typeset minus sign; type a hyphen"}}};
  for (const auto& [sign, advice] : kSlips) {
    if (text.find(sign) != std::string_view::npos) {
      return "; the line has " + std::string(advice);
    }
  }
  return "";
}

}  // namespace fuseloop
