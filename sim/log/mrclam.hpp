// Imports the UTIAS Multi-Robot Cooperative Localization and Mapping data sets (Leung, Halpern,
// Barfoot and Liu, 2011).
#pragma once

#include <cstdint>
#include <filesystem>

namespace fuseloop {

/// Writes one robot's log to a new folder. The barcodes are dropped, so the other robots stay in as
/// false sightings. Throws InputError, and writes nothing if the input is bad.
void import_mrclam(const std::filesystem::path& data_set, std::int64_t robot,
                   const std::filesystem::path& out);

}  // namespace fuseloop
