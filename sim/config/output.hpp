// How every output is claimed and written. It is claimed before the work begins, written as a
// draft, and gets its name only when it is whole. Until commit() nothing that was there has
// changed, and without it all that was made is removed. A process that is killed leaves its draft,
// which the next claim clears. Failures are InputErrors or filesystem_errors that name the path and
// the cause.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace fuseloop {

/// Makes a folder and those above it. In the end it removes those that it made, if they are empty.
/// Look at a path only after this, since "a/new/.." names nothing until "a/new" exists.
class ParentFolders {
 public:
  explicit ParentFolders(const std::filesystem::path& folder);
  ParentFolders(const ParentFolders&) = delete;
  ParentFolders& operator=(const ParentFolders&) = delete;
  ~ParentFolders() { remove_empty(); }

 private:
  void remove_empty();

  std::vector<std::filesystem::path> made_;
};

/// The sole right to the name `path`, among all processes. What is there is removed in the end.
class Draft {
 public:
  /// Messages name `output`.
  Draft(std::filesystem::path path, const std::filesystem::path& output);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::filesystem::path lock_file_;
  int lock_ = -1;
};

/// Tells whether what has an output's name already may be replaced. It may be a link or a folder.
using Replaceable = std::function<bool(const std::filesystem::path&)>;

/// Accepts a file that starts with `start`, or is empty, and is no link.
Replaceable file_starting_with(std::string start);
/// For a name of our choosing in a folder of ours. A link is replaced, and never followed.
bool any_file(const std::filesystem::path& file);

class OutputFile {
 public:
  /// Without `replaceable`, the file must be new.
  explicit OutputFile(std::filesystem::path file, Replaceable replaceable = nullptr);

  const std::filesystem::path& path() const { return file_; }
  /// Where to write, if not through write(). It has the file's extension, and does not exist yet.
  const std::filesystem::path& draft() const { return draft_.path(); }
  void write(std::string_view content) const;
  void commit() const;
  /// Both at once.
  void commit(std::string_view content) const;

 private:
  const std::filesystem::path& checked_file() const;

  std::filesystem::path file_;
  Replaceable replaceable_;
  ParentFolders parents_;
  Draft draft_;
};

/// A new or an empty folder. The draft is inside it, so it may be a mount point or a link.
class OutputFolder {
 public:
  explicit OutputFolder(std::filesystem::path folder);

  /// An empty folder to write into.
  const std::filesystem::path& draft() const { return draft_.path(); }
  /// Moves `last` into place after all else, so a folder that has it is whole.
  void commit(std::string_view last) const;

 private:
  const std::filesystem::path& checked_folder() const;

  std::filesystem::path folder_;
  ParentFolders parents_;
  Draft draft_;
};

/// Only for a file inside a draft, since it overwrites.
void write_file(const std::filesystem::path& file, std::string_view content);

}  // namespace fuseloop
