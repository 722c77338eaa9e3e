#include "sim/config/toml.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "sim/config/input_error.hpp"
#include "sim/config/spelling.hpp"

namespace fuseloop {
namespace {

constexpr int kDeepestNesting = 32;
constexpr int kMostDottedKeys = 100'000;

/// The position after the string that opens at `start`.
std::size_t skip_toml_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const bool multiline = text.substr(start, 3) == std::string(3, quote);
  const std::string closer(multiline ? 3 : 1, quote);
  std::size_t at = start + closer.size();
  while (at < text.size() && !text.substr(at).starts_with(closer)) {
    at += quote == '"' && text[at] == '\\' ? 2U : 1U;
  }
  return multiline ? text.find_first_not_of(quote, at) : at + 1;
}

/// toml++ recurses once for each part of a dotted key, without limit, and looks each one up
/// among all earlier ones. So this must come first.
void refuse_endless_keys(std::string_view text, const Source& source) {
  int dots = 0;
  int dotted_keys = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      at = skip_toml_string(text, at);
      continue;
    }
    if (letter == '=' && dots > 0 && ++dotted_keys > kMostDottedKeys) {
      throw InputError(fmt::format("{}: at most {} keys may have dots; put them under [headers]",
                                   source.name, kMostDottedKeys));
    }
    if (letter == '=' || letter == ',' || letter == '\n') {
      dots = 0;
    } else if (letter == '.' && ++dots >= kDeepestNesting) {
      throw InputError(fmt::format("{}:{}: a key may have at most {} parts", source.name,
                                   std::ranges::count(text.substr(0, at), '\n') + 1,
                                   kDeepestNesting));
    }
    at = letter == '#' ? text.find('\n', at) : at + 1;
  }
}

struct TomlConverter {
  std::shared_ptr<const Source> source;
  bool has_lines = true;

  Value convert(const toml::node& node, int depth = 0) const {
    Value value{{}, source, has_lines ? static_cast<int>(node.source().begin.line) : 0};
    if (depth > kDeepestNesting) {
      throw InputError(
          fmt::format("{}: values may nest at most {} deep", value.place(), kDeepestNesting));
    }
    node.visit([&]<typename Node>(const Node& typed) {
      if constexpr (toml::is_table<Node>) {
        for (const auto& [key, child] : typed) {
          value.as<Value::Table>()->emplace(key.str(), convert(child, depth + 1));
        }
      } else if constexpr (toml::is_array<Node>) {
        auto& array = value.content.emplace<Value::Array>();
        for (const toml::node& child : typed) {
          array.push_back(convert(child, depth + 1));
        }
      } else if constexpr (toml::is_date<Node> || toml::is_time<Node> || toml::is_date_time<Node>) {
        value.content = (std::ostringstream() << typed).str();
      } else {
        value.content = typed.get();
      }
    });
    return value;
  }
};

std::string_view line_of(std::string_view text, std::size_t number) {
  for (std::size_t line = 1; line < number; ++line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  return text.substr(0, text.find_first_of(std::string_view("\r\n\0", 3)));
}

}  // namespace

Value parse_toml(std::string_view text, const std::shared_ptr<const Source>& source) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(source->name + ": is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  }
  refuse_endless_keys(text, *source);
  try {
    return TomlConverter{source}.convert(toml::parse(text));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw InputError(fmt::format("{}:{}: not valid TOML: {}{}\n    {}", source->name, line,
                                 error.description(), hidden_slip(text, line),
                                 line_of(text, line).substr(0, 100)));
  }
}

Value parse_toml_value(std::string_view key, std::string_view text,
                       const std::shared_ptr<const Source>& source) {
  const auto parse = [&](std::string_view toml_text) {
    const std::string line = fmt::format("value = {}", toml_text);
    refuse_endless_keys(line, *source);
    return TomlConverter{source, false}.convert(*toml::parse(line).get("value"));
  };
  try {
    const bool structured = text.find_first_of("[{\"'") == 0;
    try {
      return parse(structured || text.find_first_of("#\n") == std::string_view::npos
                       ? std::string(text)
                       : toml_string(text));
    } catch (const toml::parse_error&) {
      if (structured) {
        throw;
      }
      return parse(toml_string(text));
    }
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}: {}: not valid TOML: {}", source->name, key, error.description()));
  }
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') {
      quoted += {'\\', letter};
    } else if (std::iscntrl(code) != 0) {
      quoted += fmt::format("\\u{:04X}", code);
    } else if (quoted.ends_with('\xC2') && 0x80 <= code &&
               code < 0xA0) {  // These are controls too.
      quoted.replace(quoted.size() - 1, 1, fmt::format("\\u{:04X}", code));
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

std::string toml_key(std::string_view key) {
  const bool bare = !key.empty() && std::ranges::all_of(key, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  });
  return bare ? std::string(key) : toml_string(key);
}

}  // namespace fuseloop
