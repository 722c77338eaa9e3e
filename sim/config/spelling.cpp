#include "sim/config/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace fuseloop {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < b.size(); ++i) {
      const bool same = std::tolower(static_cast<unsigned char>(letter)) ==
                        std::tolower(static_cast<unsigned char>(b[i]));
      const std::size_t best = std::min({row[i] + 1, row[i + 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[i + 1], best);
    }
  }
  return row.back();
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

}  // namespace fuseloop
