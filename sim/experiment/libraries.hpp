// The shared libraries of the running program, among which a user's method may be.
#pragma once

#include <filesystem>
#include <vector>

namespace fuseloop {

/// In the order of loading.
std::vector<std::filesystem::path> loaded_libraries();

/// Call it before a fork. A child would wait for ever on the threads of its parent's OpenMP pool,
/// which it does not have. Both start a new pool when they need one.
void release_openmp_threads();

}  // namespace fuseloop
