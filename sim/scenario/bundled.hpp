// The scenarios that ship with fuseloop.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fuseloop {

/// Holds the scenarios and the fonts: share/fuseloop beside the running program's bin folder, built
/// or installed. For a user's program that has none there, that of the fuseloop it was linked to.
std::filesystem::path share_folder();

/// Where that is, or null. Only the user's build knows, since an installation may be moved.
inline const char* linked_share = nullptr;
#ifdef FUSELOOP_SHARE
inline const bool has_linked_share = (linked_share = FUSELOOP_SHARE) != nullptr;
#endif

/// Holds the bundled scenarios.
inline std::filesystem::path bundled_folder() { return share_folder() / "scenarios"; }

/// Their paths below that folder without ".toml", sorted.
std::vector<std::string> bundled_names();

/// The file that a user means by a path from `folder`, or by the name of a bundled scenario, with
/// or without its subfolder. Throws InputError.
std::filesystem::path find_scenario(const std::string& name_or_path,
                                    const std::filesystem::path& folder = {});

}  // namespace fuseloop
