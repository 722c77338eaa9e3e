// How a component declares its parameters, once. It owns a struct of defaults with a
// describe(Fields&) that gives each field's key, range and meaning. Binding a scenario, the JSON
// Schema and the reference page are visitors of that.
//
// A field has its final value when its call returns, so later defaults may be computed from it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fusion/core/geometry.hpp"
#include "fusion/core/time.hpp"

namespace fuseloop {

/// The values that a number may take, both ends included.
struct Domain {
  double min = 0;
  double max = 0;
  std::string_view unit;
  bool may_be_angle = false;  ///< For a number whose unit depends on another key.
};

constexpr Domain unitless(double min, double max) { return {min, max, ""}; }
constexpr Domain metres(double min, double max) { return {min, max, "m"}; }
constexpr Domain seconds(double min, double max) { return {min, max, "s"}; }
constexpr Domain radians(double min, double max) { return {min, max, "rad"}; }

inline constexpr Domain kAnyCoordinate = metres(-1e8, 1e8);
inline constexpr Domain kAnyHeading = radians(-100, 100);
inline constexpr Domain kAnyInstant = seconds(0, 1e6);
inline constexpr Domain kAnyRate{0.01, 1000, "Hz"};

enum class Presence : std::uint8_t { defaulted, optional, required };

/// One place in a list of numbers, such as the heading in [x, y, heading].
struct Column {
  std::string_view name;
  Domain domain;
  bool optional = false;  ///< Only the last may be left out.
  double fallback = 0;    ///< Its value if it is. May be kUndefined.
};

using Row = std::vector<double>;

struct Field {
  struct Real {
    double* value;
    Domain domain;
    /// May stand in place of a number, and leaves the value undefined.
    std::string_view word{};  // NOLINT(readability-redundant-member-init): lets callers omit it.
  };
  struct Integer {
    std::int64_t* value;
    Domain domain;
  };
  struct Word {
    std::size_t* index;
    std::vector<std::string_view> words;
    /// If there is this, it takes any text with a dot in it, in place of a word.
    std::string* dotted = nullptr;
  };
  /// A list of numbers or, where `words` has any, one of those. A word leaves `row` empty.
  struct Tuple {
    Row* row;
    std::vector<Column> columns;
    Word words{};
  };
  struct Rows {
    std::vector<Row>* rows;
    std::vector<Column> columns;
    std::size_t at_least = 1;
  };
  struct Texts {
    std::vector<std::string>* texts;
  };
  struct CsvFile {
    std::vector<Row>* rows;
    std::vector<Column> columns;
    std::vector<std::string> headings;  ///< In place of the file's header, if there are any.
    std::string_view instead_of_last;   ///< Advice for a file that lacks the last column.
  };
  /// Any other input file. `copy` puts all that it needs into a folder, and returns its new path.
  struct File {
    using Path = std::filesystem::path;
    std::function<void(const Path&)> read;
    std::function<Path(const Path& file, const Path& folder)> copy;
  };
  using Target =
      std::variant<bool*, std::string*, Real, Integer, Word, Tuple, Rows, Texts, CsvFile, File>;

  std::string_view key;
  Target target;
  std::string_view doc;
  Presence presence = Presence::defaulted;
};

class Fields {
 public:
  using Body = std::function<void(Fields&)>;
  using NamedBody = std::function<void(const std::string& name, Fields&)>;

  struct Alternative {
    std::string_view name;
    std::string_view doc;
    Body body;
  };

  virtual ~Fields() = default;

  /// Returns whether the user gave a valid value.
  virtual bool visit(const Field& field) = 0;

  /// [key]
  virtual void table(std::string_view key, std::string_view doc, const Body& body) = 0;
  /// [key], where leaving it out means that there is no such thing. Then `body` does not run.
  virtual void optional_table(std::string_view key, std::string_view doc, const Body& body) {
    table(key, doc, body);
  }
  /// An optional [key], whose tables amend those of the same names that were declared before it.
  /// A field that it leaves out has the value that it has there.
  virtual void amendments(std::string_view key, std::string_view doc, const Body& body) {
    optional_table(key, doc, body);
  }
  /// [key.NAME], in order of name.
  virtual void named_tables(std::string_view key, std::string_view doc, const NamedBody& body) = 0;
  /// [[key]]
  virtual void table_list(std::string_view key, std::string_view doc, const Body& body) = 0;
  /// The word under `key` picks the other keys of this table. Required if `fallback` is empty.
  virtual void one_of(std::string_view key, std::string_view fallback,
                      std::span<const Alternative> alternatives) = 0;

  /// Lets `body` read the inherited keys that a change of the word has dropped. They are no error.
  virtual void dropped_keys(const Body& /*body*/) {}
  /// Makes the present value of a declared field count as given. Dropped keys are not stored with
  /// a run, so what was made of them must be.
  virtual void keep(const Field& /*field*/) {}

  /// Requires exactly one of these optional keys, which follow. A newer one replaces one inherited.
  virtual void either(const std::vector<std::string_view>& keys) = 0;

  /// Reports a problem with `key` that its range could not catch.
  virtual void reject(std::string_view key, const std::string& reason) = 0;
  /// If the user gave `key`, tells them that it will not do what they may think.
  virtual void note(std::string_view /*key*/, const std::string& /*text*/) {}
  /// Where the user wrote `key`, for a problem that is found later.
  virtual std::string place(std::string_view key) const = 0;

  bool flag(std::string_view key, bool& value, std::string_view doc);
  bool text(std::string_view key, std::string& value, std::string_view doc,
            Presence presence = Presence::defaulted);
  bool real(std::string_view key, double& value, Domain domain, std::string_view doc,
            Presence presence = Presence::defaulted);
  bool real(std::string_view key, std::optional<double>& value, Domain domain,
            std::string_view doc);
  bool time(std::string_view key, Time& value, Domain domain, std::string_view doc,
            Presence presence = Presence::defaulted);
  bool point(std::string_view key, Vec2& value, std::string_view doc,
             Presence presence = Presence::defaulted);
  bool size(std::string_view key, Vec2& value, Domain domain, std::string_view doc,
            Presence presence = Presence::defaulted);
  bool whole_pair(std::string_view key, int& x, int& y, Domain domain, std::string_view doc);
  bool pose(std::string_view key, Pose& value, Domain coordinates, std::string_view doc,
            Presence presence = Presence::defaulted);
  bool points(std::string_view key, std::vector<Vec2>& value, std::size_t at_least,
              std::string_view doc, Presence presence = Presence::required);
  /// A CSV file, and the key `columns`, which names the fields of one that has no header.
  bool csv_file(std::string_view key, std::vector<Row>& rows, std::vector<Column> columns,
                std::string_view doc, Presence presence, std::string_view instead_of_last = "");
  /// An optional CSV file with the columns x and y.
  bool points_file(std::string_view key, std::vector<Vec2>& value, std::string_view doc);

  template <std::integral Whole>
  bool integer(std::string_view key, Whole& value, Domain domain, std::string_view doc,
               Presence presence = Presence::defaulted) {
    auto wide = static_cast<std::int64_t>(value);
    const bool given = visit({key, Field::Integer{&wide, domain}, doc, presence});
    value = static_cast<Whole>(wide);
    return given;
  }

  /// `words` names the values of the enumeration, in order.
  template <typename Enum>
  bool word(std::string_view key, Enum& value, std::vector<std::string_view> words,
            std::string_view doc, Presence presence = Presence::defaulted) {
    auto index = static_cast<std::size_t>(value);
    const bool given = visit({key, Field::Word{&index, std::move(words)}, doc, presence});
    value = static_cast<Enum>(index);
    return given;
  }
};

std::vector<Column> point_columns();
std::vector<Vec2> to_points(const std::vector<Row>& rows);
std::vector<Column> pose_columns(Domain coordinates = kAnyCoordinate);

}  // namespace fuseloop
