#include "tests/support/sweeps.hpp"

#include <thread>

#include "sim/config/files.hpp"
#include "tests/support/catch.hpp"

namespace fuseloop::test {
namespace {

std::vector<Words> split_csv(const std::string& text) {
  std::vector<Words> lines{{""}};
  bool quoted = false;
  char previous = 0;
  for (const char letter : text) {
    if (letter == '"') {
      lines.back().back() += !quoted && previous == '"' ? "\"" : "";
      quoted = !quoted;
    } else if (letter == ',' && !quoted) {
      lines.back().emplace_back();
    } else if (letter == '\n' && !quoted) {
      lines.push_back({""});
    } else {
      lines.back().back() += letter;
    }
    previous = letter;
  }
  lines.pop_back();
  return lines;
}

}  // namespace

std::vector<TextRow> read_text_rows(const std::filesystem::path& file) {
  const std::vector<Words> lines = split_csv(read_file(file));
  std::vector<TextRow> rows(lines.size() - 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    REQUIRE(lines[row + 1].size() == lines[0].size());
    for (std::size_t cell = 0; cell < lines[0].size(); ++cell) {
      rows[row][lines[0][cell]] = lines[row + 1][cell];
    }
  }
  return rows;
}

Words column_of(const std::vector<TextRow>& rows, const std::string& name) {
  Words cells(rows.size());
  std::ranges::transform(rows, cells.begin(), [&](const TextRow& row) { return row.at(name); });
  return cells;
}

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      FAIL("waited in vain");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

Finished run_printed_command(const std::string& text, const std::filesystem::path& folder) {
  const std::size_t found = text.find(" run ", text.find(FUSELOOP_PROGRAM));
  REQUIRE(found != std::string::npos);
  const std::size_t start = text.rfind('\n', found) + 1;
  return run_program({"sh", "-c", text.substr(start, text.find('\n', start) - start) + " --json"},
                     folder);
}

SweepFixture::SweepFixture() {
  folder.write("posts.csv", "x,y,radius\n6,4,0.2\n");
  folder.write("drive.toml", R"(format = 1
duration = 30
[obstacles.posts]
type = "discs"
file = "posts.csv"
[task]
type = "route"
waypoints = [[10, 0]]
)");
}

Words SweepFixture::command(const std::string& out, const Words& more) {
  return joined({FUSELOOP_PROGRAM, "sweep", "drive.toml", "--out", out}, more);
}

Finished SweepFixture::sweep(const std::string& out, const Words& more) const {
  return run_program(command(out, more), folder.path());
}

Finished SweepFixture::fuseloop(const Words& arguments) const {
  return run_fuseloop(arguments, folder.path());
}

std::string SweepFixture::runs_csv(const std::string& out) const {
  return read_file(folder / out / "runs.csv");
}

}  // namespace fuseloop::test
