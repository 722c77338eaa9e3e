// The copies of a sweep's input files. Runs before and after an edit of one must not be mixed.
#pragma once

#include "sim/config/resolved.hpp"
#include "sim/experiment/identity.hpp"
#include "sim/experiment/sweep/database.hpp"

namespace fuseloop {

class FrozenFiles {
 public:
  /// Lists the files below `folder`/inputs in `plan`, and adds them to `fingerprint`.
  static void record(const std::filesystem::path& folder, SweepDatabase& plan,
                     Fingerprint& fingerprint);

  /// Reads every file that was listed.
  FrozenFiles(const std::filesystem::path& folder, SweepDatabase& plan);

  /// The first that was not as recorded, if any.
  const std::optional<std::filesystem::path>& edited() const { return edited_; }
  /// Throws InputError if there is one.
  void require_unedited() const;
  /// Throws InputError if a file of `point` has been written since this object read it.
  void require_untouched(const Resolved& point) const;

 private:
  using Stamps = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  std::map<std::filesystem::path, Stamps> inputs_;  // By the name of each input's own folder.
  std::optional<std::filesystem::path> edited_;
};

/// Throws the InputError for a frozen input that has changed.
[[noreturn]] void refuse_edited(const std::filesystem::path& file);

}  // namespace fuseloop
