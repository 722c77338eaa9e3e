#pragma once

#include <string>
#include <string_view>

namespace fuseloop {

/// Emphasis for a terminal, or none.
struct Style {
  bool colour = false;

  /// Colour if standard output is a terminal and NO_COLOR is not set.
  static Style of_standard_output();

  std::string bold(std::string_view text) const { return wrap("1", text); }
  std::string faint(std::string_view text) const { return wrap("2", text); }
  std::string good(std::string_view text) const { return wrap("32", text); }
  std::string bad(std::string_view text) const { return wrap("1;31", text); }

 private:
  std::string wrap(std::string_view code, std::string_view text) const;
};

/// A user's text with its control characters made visible, so that it cannot command a terminal.
/// Line ends and tabs stay.
std::string printable(std::string_view text);

/// Any bytes, as text that XML and HTML show and do not act on.
std::string escaped(std::string_view text);

/// As in "1 run" and "2 runs".
std::string count_text(std::size_t count, std::string_view noun);

}  // namespace fuseloop
