#pragma once

#include "sim/config/value.hpp"

namespace fuseloop {

/// "table.key", quoted where TOML needs that.
std::string dotted(std::string_view table, std::string_view key);

/// Gathers what is wrong with a document, to report it all at once and in the order of its lines.
class Problems {
 public:
  void add(const Value& where, std::string message);
  void add_unknown_key(const Value& where, std::string_view table, std::string_view key,
                       const std::vector<std::string_view>& allowed);
  /// Tells where valid keys live, so that a key in the wrong table gets a hint.
  void note_keys(std::string_view table, const std::vector<std::string_view>& keys);

  void throw_if_any() const;

 private:
  struct Problem {
    std::pair<int, int> layer_and_line;
    std::string message;
    std::string unknown_key;
  };

  std::vector<Problem> problems_;
  std::size_t unlisted_ = 0;
  std::map<std::string, std::string, std::less<>> homes_;  // Empty where a key has several.
};

}  // namespace fuseloop
