// A document with every default filled in, in the order of declaration.
#pragma once

#include <map>

#include "fusion/core/fields.hpp"

namespace fuseloop {

struct Resolved {
  struct Entry {
    std::string key;
    std::string value;           ///< As TOML.
    std::filesystem::path file;  ///< The input file that it names, if any.
    decltype(Field::File::copy) copy;
  };
  struct Section {
    std::string header;  ///< With its brackets; empty at the top.
    std::vector<Entry> entries;
  };

  /// Where the copy of each input file is.
  using Copies = std::map<std::filesystem::path, std::filesystem::path>;

  std::vector<Section> sections;

  /// Replaces the value of a key at the top.
  void set(std::string_view key, std::string value);
  /// Copies the input files to `folder`/inputs, and names them relative to `folder`.
  void copy_inputs(const std::filesystem::path& folder);
  /// The same for one of many documents that share `folder`, so that each file is copied once.
  void copy_inputs(const std::filesystem::path& folder, Copies& copies);
  std::string to_toml() const;
};

}  // namespace fuseloop
