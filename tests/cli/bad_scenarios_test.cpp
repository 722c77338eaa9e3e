// Each file in tests/bad_scenarios ends with the exact message that it must give, on lines that
// start with "#> ".
#include <sstream>

#include "sim/config/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace fuseloop::test {
namespace {

/// A list of what is allowed grows with the product, so "***" may stand for part of a line.
void check_message(const std::string& scenario, const std::string& message) {
  std::istringstream expected(scenario);
  std::istringstream actual(message);
  std::string given;
  for (std::string line; std::getline(expected, line);) {
    if (line.starts_with("#> ")) {
      const std::string text = line.substr(3);
      const std::size_t gap = text.find("***");
      std::getline(actual, given);
      CHECK(given.substr(0, gap) == text.substr(0, gap));
      CHECK((gap == std::string::npos || given.ends_with(text.substr(gap + 3))));
    }
  }
  CHECK_FALSE(std::getline(actual, given));
}

TEST_CASE("each bad scenario exits 2 with its message, and writes nothing") {
  const std::filesystem::path corpus = source_path("tests/bad_scenarios");
  const ScratchFolder folder;
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(corpus)) {
    if (entry.path().extension() == ".toml") {
      const std::string name = entry.path().filename();
      const Finished run = run_fuseloop({"run", name, "--out", folder / "out"}, corpus);
      INFO(name << " gave:\n" << run.err);
      CHECK(run.exit_code == 2);
      check_message(read_file(entry.path()), run.err);
      CHECK(run_fuseloop({"check", name}, corpus).err == run.err);
      ++files;
    }
  }
  CHECK(files > 15);
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("input that would overflow the parser's stack is refused") {
  std::string endless = "a";
  for (int i = 0; i < 200'000; ++i) {
    endless += ".\"b,=\"";
  }
  const ScratchFolder folder;
  for (const std::string& text :
       {endless + " = 1", "[" + endless + "]", "x = ['''\n''''', {" + endless + " = 1}]",
        "x = " + std::string(200'000, '[')}) {
    const Finished run = run_fuseloop({"check", folder.write("deep.toml", text)});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, has_text("deep.toml:"));
  }
}

}  // namespace
}  // namespace fuseloop::test
