#include "sim/config/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <ranges>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/config/input_error.hpp"

namespace fuseloop {
namespace {

namespace fs = std::filesystem;

/// Not hidden, since the draft of a run that was killed may be large.
constexpr std::string_view kDraftName = "fuseloop-draft";

[[noreturn]] void refuse_writing(const fs::path& output, int error) {
  throw InputError(fmt::format("{}: cannot be written: {}", output.string(), std::strerror(error)));
}

void write_for(const fs::path& output, const fs::path& file, std::string_view content) {
  std::ofstream stream(file, std::ios::binary);
  stream << content;
  stream.close();
  if (!stream) {
    refuse_writing(output, errno);
  }
}

fs::path lock_file_of(fs::path draft) { return draft += ".lock"; }

/// A hash, since the file's own name may be as long as a name can be.
fs::path draft_beside(const fs::path& file) {
  return file.parent_path() / fmt::format("{}-{:x}{}", kDraftName, hash_value(file.filename()),
                                          file.extension().string());
}

/// The last holder unlinks the file, so a lock counts only if the file still has its name.
bool take_lock(int descriptor) {
  struct stat status{};
  const bool is_held = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  return !is_held && fstat(descriptor, &status) == 0 && status.st_nlink > 0;
}

void require_free_name(const fs::path& file, const Replaceable& replaceable) {
  if (exists(symlink_status(file)) && !(replaceable && replaceable(file))) {
    throw InputError(fmt::format("{}: already exists{}, and is left as it is", file.string(),
                                 replaceable ? " as something that fuseloop did not write" : ""));
  }
}

}  // namespace

ParentFolders::ParentFolders(const fs::path& folder) {
  fs::path above;
  for (const fs::path& name : folder) {
    above /= name;
    std::error_code error;
    if (create_directory(above, error)) {
      made_.push_back(above);
    } else if (error) {
      remove_empty();
      throw InputError(
          fmt::format("{}: cannot be made a folder: {}", folder.string(), error.message()));
    }
  }
}

void ParentFolders::remove_empty() {
  for (const fs::path& folder : std::views::reverse(made_)) {
    rmdir(folder.c_str());
  }
}

Draft::Draft(fs::path path, const fs::path& output)
    : path_(std::move(path)),
      lock_file_(lock_file_of(path_)),
      lock_(open(lock_file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)) {
  if (lock_ < 0) {
    refuse_writing(output, errno);
  }
  if (!take_lock(lock_)) {
    close(lock_);
    throw InputError(output.string() + ": another fuseloop is writing there");
  }
  std::error_code shows_in_writing;
  remove_all(path_, shows_in_writing);
}

Draft::~Draft() {
  std::error_code ignored;
  remove_all(path_, ignored);
  remove(lock_file_, ignored);
  close(lock_);
}

Replaceable file_starting_with(std::string start) {
  return [start = std::move(start)](const fs::path& file) {
    if (!is_regular_file(symlink_status(file))) {
      return false;
    }
    std::string found(start.size(), '\0');
    std::ifstream(file, std::ios::binary).read(found.data(), std::ssize(found));
    return found == start || file_size(file) == 0;
  };
}

bool any_file(const fs::path& file) { return !is_directory(symlink_status(file)); }

OutputFile::OutputFile(fs::path file, Replaceable replaceable)
    : file_(std::move(file)),
      replaceable_(std::move(replaceable)),
      parents_(file_.parent_path()),
      draft_(draft_beside(checked_file()), file_) {}

const fs::path& OutputFile::checked_file() const {
  if (!file_.has_filename()) {
    throw InputError(fmt::format("\"{}\" is not the name of a file", file_.string()));
  }
  require_free_name(file_, replaceable_);
  return file_;
}

void OutputFile::write(std::string_view content) const { write_for(file_, draft(), content); }

void OutputFile::commit() const { rename(draft(), checked_file()); }

void OutputFile::commit(std::string_view content) const {
  write(content);
  commit();
}

OutputFolder::OutputFolder(fs::path folder)
    : folder_(std::move(folder)),
      parents_(folder_),
      draft_(checked_folder() / kDraftName, folder_) {
  // Another process may have finished just before the claim.
  create_directory(checked_folder() / kDraftName);
}

const fs::path& OutputFolder::checked_folder() const {
  if (folder_.empty()) {
    throw InputError("--out needs the name of a folder");
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const fs::path name = entry.path().filename();
    if (name != kDraftName && name != lock_file_of(kDraftName)) {
      throw InputError(folder_.string() + ": already exists; --out needs a new or an empty folder");
    }
  }
  return folder_;
}

void OutputFolder::commit(std::string_view last) const {
  std::vector<fs::path> files(fs::directory_iterator(draft()), {});
  std::ranges::partition(files, [&](const fs::path& file) { return file.filename() != last; });
  for (const fs::path& file : files) {
    require_free_name(folder_ / file.filename(), nullptr);
  }
  for (const fs::path& file : files) {
    rename(file, folder_ / file.filename());
  }
}

void write_file(const fs::path& file, std::string_view content) { write_for(file, file, content); }

}  // namespace fuseloop
