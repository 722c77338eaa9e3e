// The scenarios that ship with fuseloop.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fuseloop {

/// share/fuseloop/scenarios beside the running program's bin folder, built or installed.
std::filesystem::path bundled_folder();

/// Their paths below that folder without ".toml", sorted.
std::vector<std::string> bundled_names();

/// The file that a user means by a path from `folder`, or by the name of a bundled scenario, with
/// or without its subfolder. Throws InputError.
std::filesystem::path find_scenario(const std::string& name_or_path,
                                    const std::filesystem::path& folder = {});

}  // namespace fuseloop
