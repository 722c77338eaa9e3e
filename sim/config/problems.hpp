#pragma once

#include "sim/config/resolved.hpp"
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

  /// Then there is no use in looking for more, which may take long.
  bool is_full() const { return unlisted_ > 0; }

  /// The arguments give hints for the common slip of writing a key in the wrong table.
  void throw_if_any(const std::vector<std::string_view>& top_keys, const Resolved& resolved) const;

 private:
  struct Problem {
    std::pair<int, int> layer_and_line;
    std::string message;
    std::string unknown_key;
  };

  std::vector<Problem> problems_;
  std::size_t unlisted_ = 0;
};

}  // namespace fuseloop
