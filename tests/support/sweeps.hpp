// Sweeps as a user runs them, and their tables.
#pragma once

#include <functional>
#include <map>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {

using Words = std::vector<std::string>;
using TextRow = std::map<std::string, std::string>;

/// The rows of a CSV file as text, each cell under the name of its column.
std::vector<TextRow> read_text_rows(const std::filesystem::path& file);
Words column_of(const std::vector<TextRow>& rows, const std::string& name);

Words joined(Words first, const Words& second);

/// Fails the test if that takes a minute.
void wait_until(const std::function<bool()>& condition);

/// Runs, in a shell, the first `fuseloop run` command that is printed in `text`, with --json.
Finished run_printed_command(const std::string& text, const std::filesystem::path& folder);

/// A scratch folder with drive.toml: a short, noisy drive to a goal.
struct SweepFixture {
  SweepFixture();

  /// `fuseloop sweep drive.toml --out OUT MORE...`
  static Words command(const std::string& out, const Words& more);
  Finished sweep(const std::string& out, const Words& more) const;
  Finished fuseloop(const Words& arguments) const;
  std::string runs_csv(const std::string& out) const;

  ScratchFolder folder;
};

}  // namespace fuseloop::test
