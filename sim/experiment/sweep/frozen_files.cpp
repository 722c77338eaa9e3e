#include "sim/experiment/sweep/frozen_files.hpp"

#include <set>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

std::string content_hash(const std::filesystem::path& file) {
  Fingerprint content;
  content.add_file(file);
  return content.text();
}

}  // namespace

void FrozenFiles::record(const std::filesystem::path& folder, SweepDatabase& plan,
                         Fingerprint& fingerprint) {
  plan.run("CREATE TABLE files (path TEXT PRIMARY KEY, hash TEXT)");
  std::error_code there_are_none;
  const std::set<std::filesystem::path> paths(
      std::filesystem::recursive_directory_iterator(folder / "inputs", there_are_none), {});
  for (const std::filesystem::path& path : paths) {
    if (is_regular_file(path)) {
      const std::string hash = content_hash(path);
      fingerprint.add(hash);
      plan.run("INSERT INTO files VALUES (?, ?)", {path.lexically_relative(folder).string(), hash});
    }
  }
}

FrozenFiles::FrozenFiles(const std::filesystem::path& folder, SweepDatabase& plan) {
  plan.run("SELECT path, hash FROM files ORDER BY path", {}, [&](const auto& row) {
    const std::filesystem::path file = folder / row.text(0);
    std::error_code missing;
    inputs_[file.parent_path().filename()][file] = last_write_time(file, missing);
    if (!edited_ && (missing || content_hash(file) != row.text(1))) {
      edited_ = file;
    }
  });
}

void FrozenFiles::require_unedited() const {
  if (edited_) {
    refuse_edited(*edited_);
  }
}

void FrozenFiles::require_untouched(const Resolved& point) const {
  for (const Resolved::Section& section : point.sections) {
    for (const Resolved::Entry& entry : section.entries) {
      const auto input = inputs_.find(entry.file.parent_path().filename());
      if (input == inputs_.end()) {
        continue;
      }
      for (const auto& [file, stamp] : input->second) {
        if (last_write_time(file) != stamp) {
          refuse_edited(file);
        }
      }
    }
  }
}

void refuse_edited(const std::filesystem::path& file) {
  throw InputError(file.string() +
                   ": has changed since the sweep froze it, and results must not be mixed; undo "
                   "that, or begin a sweep in a new --out");
}

}  // namespace fuseloop
