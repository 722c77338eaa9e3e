#include "sim/storage/stored_snapshots.hpp"

#include <cstring>

#include "sim/config/csv_numbers.hpp"
#include "sim/storage/stored_table.hpp"

namespace fuseloop {
namespace {

Grid read_grid(const std::filesystem::path& file) {
  StoredTable table(file);
  Grid grid;
  grid.name = file.stem();
  for (const std::string& heading : std::span(table.headings()).subspan(1)) {
    const std::optional<double> tick = parse_csv_number(heading);
    if (!tick) {
      table.refuse();
    }
    grid.columns.ticks.push_back(*tick);
  }
  while (!table.is_done()) {
    grid.rows.ticks.push_back(table.read_row(grid.values));
  }
  return grid;
}

}  // namespace

std::map<Time, std::filesystem::path> find_snapshots(const std::filesystem::path& run_folder) {
  std::map<Time, std::filesystem::path> folders;
  std::error_code there_are_none;
  for (const auto& entry :
       std::filesystem::directory_iterator(run_folder / "snapshots", there_are_none)) {
    if (const auto time = stored_time(parse_csv_number(entry.path().filename().string()))) {
      folders.emplace(*time, entry.path());
    }
  }
  return folders;
}

std::vector<Grid> read_snapshot(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  std::ranges::sort(files, [](auto& a, auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  std::vector<Grid> grids;
  for (const std::filesystem::path& file : files) {
    if (file.extension() == ".csv" && is_regular_file(file)) {
      grids.push_back(read_grid(file));
    }
  }
  std::erase_if(grids, [](const Grid& grid) { return grid.values.empty(); });
  return grids;
}

}  // namespace fuseloop
