#include "sim/experiment/sweep/database.hpp"

#include <iomanip>
#include <sstream>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "fusion/core/maths.hpp"
#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

constexpr int kBusyMilliseconds = 10'000;
/// With this, the log needs no shared memory, which network file systems lack.
constexpr const char* kWithoutSharedMemory = "PRAGMA locking_mode = EXCLUSIVE";

void bind_cells(SQLite::Statement& statement, const std::vector<SweepDatabase::Cell>& cells) {
  int parameter = 0;
  const auto bind = [&]<typename Type>(const Type& value) {
    if constexpr (std::is_integral_v<Type>) {
      statement.bind(++parameter, static_cast<std::int64_t>(value));
    } else {
      statement.bind(++parameter, value);
    }
  };
  for (const SweepDatabase::Cell& cell : cells) {
    std::visit(bind, cell);
  }
}

std::unique_ptr<SQLite::Database> open_to_read(const std::string& path) {
  if (std::filesystem::exists(path + "-journal")) {
    // The first read rolls back what a killed writer left.
    SQLite::Database repair(path, SQLite::OPEN_READWRITE, kBusyMilliseconds);
    repair.exec(kWithoutSharedMemory);
    repair.exec("PRAGMA user_version");
  }
  // Without locks, any number of readers can each be "exclusive", on a read-only disk too.
  auto database = std::make_unique<SQLite::Database>(path, SQLite::OPEN_READONLY, 0, "unix-none");
  sqlite3_db_config(database->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  return database;
}

}  // namespace

std::uint64_t SweepDatabase::Result::whole(int column) const {
  return static_cast<std::uint64_t>(statement.getColumn(column).getInt64());
}

double SweepDatabase::Result::real(int column) const {
  return statement.isColumnNull(column) ? kUndefined : statement.getColumn(column).getDouble();
}

std::string SweepDatabase::Result::text(int column) const {
  return statement.getColumn(column).getString();
}

SweepDatabase::SweepDatabase(std::filesystem::path file, Access access)
    : file_(std::move(file)), access_(access) {
  try {
    // An absolute path is never a URI.
    const std::string path = file_.empty() ? "" : absolute(file_).string();
    database_ = access == Access::read
                    ? open_to_read(path)
                    : std::make_unique<SQLite::Database>(
                          path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kBusyMilliseconds);
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("{}: {}", file_.string(), error.what()));
  }
  run(kWithoutSharedMemory);
  adopt_format();
}

void SweepDatabase::adopt_format() {
  std::uint64_t format = 0;
  run("PRAGMA user_version", {}, [&](const Result& row) { format = row.whole(0); });
  if (format != 0 && format != kStoreFormat) {
    throw InputError(fmt::format("{}: has format {}, but this program reads format {}",
                                 file_.string(), format, kStoreFormat));
  }
  if (access_ == Access::read) {
    has_facts_ = format != 0;
    return;
  }
  // A commit then outlives the process without waiting for the disk.
  run("PRAGMA journal_mode = WAL");
  run("PRAGMA synchronous = NORMAL");
  if (format == 0) {
    transact([&] {
      run("CREATE TABLE facts (name TEXT PRIMARY KEY, value)");
      run(fmt::format("PRAGMA user_version = {}", kStoreFormat));
    });
  }
}

SweepDatabase::~SweepDatabase() {
  statements_.clear();
  if (access_ == Access::write) {
    // Leaves one plain file. If the disk is full, the log stays and serves as well.
    sqlite3_exec(database_->getHandle(), "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
  }
}

void SweepDatabase::run(const std::string& sql, const std::vector<Cell>& cells,
                        const std::function<void(const Result&)>& visit) {
  try {
    auto& statement = statements_[sql];
    if (!statement) {
      statement = std::make_unique<SQLite::Statement>(*database_, sql);
    }
    statement->tryReset();
    bind_cells(*statement, cells);
    while (statement->executeStep()) {
      if (visit) {
        visit({*statement});
      }
    }
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("{}: {}", file_.string(), error.what()));
  }
}

void SweepDatabase::transact(const std::function<void()>& body) {
  run("SAVEPOINT part");
  try {
    body();
    run("RELEASE part");
  } catch (...) {
    sqlite3_exec(database_->getHandle(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

bool SweepDatabase::has_table(const std::string& name) {
  bool found = false;
  run("SELECT 1 FROM sqlite_master WHERE name = ?", {name}, [&](const Result&) { found = true; });
  return found;
}

std::optional<std::string> SweepDatabase::fact(const std::string& name) {
  std::optional<std::string> value;
  if (has_facts_) {
    run("SELECT value FROM facts WHERE name = ?", {name},
        [&](const Result& row) { value = row.text(0); });
  }
  return value;
}

std::uint64_t SweepDatabase::whole_fact(const std::string& name) {
  return std::strtoull(fact(name).value_or("").c_str(), nullptr, 10);
}

void SweepDatabase::set_fact(const std::string& name, const Cell& value) {
  run("INSERT OR REPLACE INTO facts VALUES (?, ?)", {name, value});
}

std::string sql_name(std::string_view name) {
  return (std::ostringstream() << std::quoted(name, '"', '"')).str();
}

std::string sql_parameters(std::size_t count) {
  return fmt::to_string(fmt::join(std::string(count, '?'), ", "));
}

}  // namespace fuseloop
