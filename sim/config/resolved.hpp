// A document with every default filled in, in the order of declaration.
#pragma once

#include <map>

#include "fusion/core/fields.hpp"

namespace fuseloop {

struct Resolved {
  enum class Origin : std::uint8_t {
    by_default,
    restated,  ///< Given, but equal to the default.
    chosen
  };
  struct Entry {
    std::string key;
    std::string value;           ///< As TOML.
    std::filesystem::path file;  ///< The input file that it names, if any.
    decltype(Field::File::copy) copy;
    Origin origin = Origin::chosen;
  };
  struct Section {
    std::string header;  ///< With its brackets; empty at the top.
    std::string path;    ///< As in "events[0]"; empty at the top.
    std::vector<Entry> entries;
  };

  /// Where the copy of each input file is.
  using Copies = std::map<std::filesystem::path, std::filesystem::path>;

  /// Ends each line of to_toml() that nobody gave.
  static constexpr std::string_view kDefaultMark = "# (default)";

  std::vector<Section> sections;
  /// What is valid, but may not do what the user meant. Each starts with its place.
  std::vector<std::string> notes;

  /// Replaces the value of a key at the top.
  void set(std::string_view key, std::string value);
  /// Copies the input files to `folder`/inputs, and names them relative to `folder`.
  void copy_inputs(const std::filesystem::path& folder);
  /// The same for one of many documents that share `folder`, so that each file is copied once.
  void copy_inputs(const std::filesystem::path& folder, Copies& copies);
  std::string to_toml() const;
};

}  // namespace fuseloop
