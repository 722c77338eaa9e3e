// One SQLite file of a sweep, with a format version and a table of named facts. Every failure is
// an InputError that names the file.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite

namespace fuseloop {

inline constexpr int kStoreFormat = 1;

class SweepDatabase {
 public:
  enum class Access : std::uint8_t { read, write };
  /// An undefined number is stored as NULL.
  using Cell = std::variant<std::uint64_t, double, std::string>;

  struct Result {
    SQLite::Statement& statement;

    std::uint64_t whole(int column) const;
    /// kUndefined for NULL.
    double real(int column) const;
    std::string text(int column) const;
  };

  /// A writer creates the file if need be, and has it to itself; without a name, it gets a
  /// temporary one. A reader takes no lock, so the caller must keep writers away.
  SweepDatabase(std::filesystem::path file, Access access);
  SweepDatabase(const SweepDatabase&) = delete;
  SweepDatabase& operator=(const SweepDatabase&) = delete;
  ~SweepDatabase();

  const std::filesystem::path& file() const { return file_; }

  /// Runs one statement, with `cells` for its parameters, and visits its rows.
  void run(const std::string& sql, const std::vector<Cell>& cells = {},
           const std::function<void(const Result&)>& visit = {});
  /// Keeps all that `body` writes, or none of it. Calls may nest, and a failure undoes them all.
  void transact(const std::function<void()>& body);

  bool has_table(const std::string& name);
  std::optional<std::string> fact(const std::string& name);
  /// 0 if there is no such fact.
  std::uint64_t whole_fact(const std::string& name);
  void set_fact(const std::string& name, const Cell& value);

 private:
  void adopt_format();

  std::filesystem::path file_;
  Access access_;
  bool has_facts_ = true;
  std::unique_ptr<SQLite::Database> database_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>> statements_;
};

/// Any text as the name of a column.
std::string sql_name(std::string_view name);
/// "?, ?, ?"
std::string sql_parameters(std::size_t count);

}  // namespace fuseloop
