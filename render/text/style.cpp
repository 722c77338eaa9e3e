#include "render/text/style.hpp"

#include <cctype>
#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "sim/trace/json.hpp"

namespace fuseloop {

Style Style::of_standard_output() {
  const char* no_colour = std::getenv("NO_COLOR");
  return {isatty(STDOUT_FILENO) == 1 && (no_colour == nullptr || *no_colour == '\0')};
}

std::string Style::wrap(std::string_view code, std::string_view text) const {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string printable(std::string_view text) {
  std::string result;
  // The way through JSON mends invalid UTF-8.
  for (const char letter : Json::parse(json_text(text)).get<std::string>()) {
    const auto code = static_cast<unsigned char>(letter);
    if (result.ends_with('\xC2') && code < 0xA0) {  // U+0080 to U+009F are controls too.
      result.pop_back();
      result += fmt::format("\\u{:04x}", code);
    } else if (std::iscntrl(code) != 0 && letter != '\n' && letter != '\t') {
      result += fmt::format("\\x{:02x}", code);
    } else {
      result += letter;
    }
  }
  return result;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    safe += is_markup ? fmt::format("&#{:d};", letter) : std::string(1, letter);
    if (safe.ends_with("\uFFFE") || safe.ends_with("\uFFFF")) {  // XML has no such characters.
      safe.replace(safe.size() - 3, 3, "\uFFFD");
    }
  }
  return safe;
}

std::string count_text(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace fuseloop
