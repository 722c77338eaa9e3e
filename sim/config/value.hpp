// A parsed document in which every value remembers where it was written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fuseloop {

/// A file, or the command line.
struct Source {
  std::string name;
  std::filesystem::path folder;  ///< What relative paths start from.
  int layer = 0;                 ///< Higher layers override lower ones.
};

/// The layer of --set. Files lie below it, and the points of a sweep above.
inline constexpr int kOverrideLayer = 1;

struct Value {
  using Array = std::vector<Value>;
  using Table = std::map<std::string, Value, std::less<>>;

  std::variant<Table, Array, bool, std::int64_t, double, std::string> content;
  std::shared_ptr<const Source> source;
  int line = 0;  ///< From 1; 0 where the source has no lines.
  /// A stored scenario has it only as a record of the default, so it counts as absent.
  bool is_default = false;
  /// The inherited list of tables whose place this one took, if any.
  std::shared_ptr<const Value> replaced = nullptr;

  template <typename Type>
  const Type* as() const {
    return std::get_if<Type>(&content);
  }
  template <typename Type>
  Type* as() {
    return std::get_if<Type>(&content);
  }

  /// Null unless this is a table that has `key`.
  const Value* find(std::string_view key) const;
  /// "file:line".
  std::string place() const;
  /// As TOML on one line, cut short if it is long.
  std::string excerpt() const;
};

/// As TOML on one line, in full.
std::string inline_toml(const Value& value);

/// Whether `value` equals `part`, except that its tables may have further keys.
bool includes(const Value& value, const Value& part);

/// Tables merge; anything else replaces.
void merge(Value& base, Value overlay);

/// `key` is dotted and may index arrays, as in events[0].at. What is missing is added as an empty
/// table, with the place of `origin`. Throws InputError.
Value& value_at(Value& document, std::string_view key, const Value& origin);

/// Merges `value` in at such a key.
void assign(Value& document, std::string_view key, Value value);

std::string_view trim_spaces(std::string_view text);

/// Assigns "KEY=VALUE". VALUE is TOML, and a bare word is a string. Throws InputError.
void apply_override(Value& document, std::string_view assignment);

}  // namespace fuseloop
