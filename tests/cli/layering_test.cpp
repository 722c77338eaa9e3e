// Holds the rules of docs/architecture.md on who may include what.
#include <regex>

#include "sim/config/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace fuseloop::test {
namespace {

/// The files below `folder` that match `pattern`, less those whose path matches `exempt`.
std::vector<std::string> offenders(std::string_view folder, const std::string& pattern,
                                   const std::string& exempt = "^$") {
  const std::regex forbidden(pattern);
  const std::regex allowed_in(exempt);
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
    const std::string name = entry.path().lexically_relative(source_path(""));
    if (entry.is_regular_file() && !std::regex_search(name, allowed_in) &&
        std::regex_search(read_file(entry.path()), forbidden)) {
      found.push_back(name);
    }
  }
  return found;
}

TEST_CASE("dependencies point one way") {
  const std::vector<std::string> none;
  CHECK(offenders("fusion", R"(#include ["<](sim/|render/|cli/|box2d|fstream|thread))") == none);
  CHECK(offenders("fusion/core", R"(#include "fusion/(?!core/))") == none);
  CHECK(offenders("fusion/mapping", R"(#include "fusion/(?!core/|mapping/))") == none);
  CHECK(offenders("fusion/command", R"(#include "fusion/(?!core/|mapping/|command/))") == none);
  CHECK(offenders("fusion/planning", R"(#include "fusion/(?!core/|mapping/|planning/))") == none);
  CHECK(offenders("fusion/localization", R"(#include "fusion/(?!core/|localization/))") == none);
  CHECK(offenders("fusion/belief", R"(#include "fusion/(?!core/|belief/))") == none);
  CHECK(offenders("fusion/tracking", R"(#include "fusion/(?!core/|tracking/))") == none);
  CHECK(offenders("sim", R"(#include "(render|cli)/)") == none);
  CHECK(offenders("sim/trace", R"(#include "sim/(?!trace/))") == none);
  CHECK(offenders("render", R"(#include "(cli/|sim/(?!trace/)))") == none);
  CHECK(offenders("render", "#include <(SFML|xcb)", "^render/viewer/") == none);
  CHECK(offenders("cli", R"(#include "render/viewer/)") == none);
  CHECK(offenders("sim", "#include <box2d") == std::vector<std::string>{"sim/robot/chassis.cpp"});
  CHECK(offenders("sim", "#include <toml") == std::vector<std::string>{"sim/config/toml.cpp"});
}

TEST_CASE("nothing that affects a run uses maths that differs between machines") {
  const std::string unportable =
      R"(std::(a?(sin|cos|tan)|atan2|exp|log|pow|hypot|shuffle)\(|#include <random>)";
  CHECK(offenders("fusion", unportable).empty());
  CHECK(offenders("sim", unportable, "^sim/experiment/").empty());
}

}  // namespace
}  // namespace fuseloop::test
