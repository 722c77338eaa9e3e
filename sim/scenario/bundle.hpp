#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fuseloop {

// A user's program may stand anywhere, so its build says where fuseloop's files are.
#ifdef FUSELOOP_SHARE
constexpr const char* kLinkedShare = FUSELOOP_SHARE;
#else
constexpr const char* kLinkedShare = nullptr;
#endif

/// The scenarios and fonts that ship with fuseloop.
class Bundle {
 public:
  /// They are in share/fuseloop beside the running program's bin folder, or else in `linked_share`.
  explicit Bundle(const char* linked_share = kLinkedShare);

  std::filesystem::path fonts() const { return share_ / "fonts"; }
  std::filesystem::path scenarios() const { return share_ / "scenarios"; }
  /// The scenarios' paths below their folder without ".toml", sorted.
  std::vector<std::string> names() const;

  /// Throws InputError if a run folder and a scenario both have this name.
  void refuse_ambiguous(const std::string& name_or_path) const;
  /// The file that a command line means by a path, a run folder, or the name of a bundled scenario
  /// with or without its subfolder. Throws InputError, as above too.
  std::filesystem::path find_scenario(const std::string& name_or_path) const;
  /// The same for a name in a file in `folder`. A run folder comes last, so that a later run cannot
  /// change what the file means.
  std::filesystem::path find_scenario(const std::string& name_or_path,
                                      const std::filesystem::path& folder) const;

 private:
  std::filesystem::path share_;
};

}  // namespace fuseloop
