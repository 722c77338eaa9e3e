#include "sim/experiment/sweep/folder.hpp"

#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "sim/config/input_error.hpp"
#include "sim/experiment/identity.hpp"
#include "sim/experiment/shell.hpp"

namespace fuseloop {
namespace {

constexpr std::string_view kLockFile = "sweep.lock";
constexpr std::string_view kPlanFolder = "plan";
constexpr std::string_view kShardFolder = "shards";

bool is_writable(const std::filesystem::path& folder) {
  const std::filesystem::path lock = folder / kLockFile;
  return access(folder.c_str(), W_OK) == 0 && (!exists(lock) || access(lock.c_str(), W_OK) == 0);
}

}  // namespace

bool SweepFolder::holds_sweep(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return exists(folder / kPlanFolder / SweepPlan::kFile, unreadable);
}

SweepFolder::SweepFolder(std::filesystem::path path, std::optional<Shard> shard)
    : path_(std::move(path)), shard_(shard), parents_(path_) {
  // The lock is the first thing that any sweep creates.
  if (!std::filesystem::is_empty(path_) && !exists(path_ / kLockFile) && !holds_sweep(path_)) {
    throw InputError(path_.string() +
                     ": already exists; --out needs a new or an empty folder, or this sweep's own");
  }
  is_read_only_ = holds_sweep(path_) && !is_writable(path_);
  if (shard_) {
    require_writable();
  }
  lock();
}

// Shard K locks byte K of the file, and the whole sweep all of it. The kernel frees such a lock
// however its holder ends, and workers do not inherit it.
void SweepFolder::lock() {
  struct flock region{};
  region.l_type = is_read_only_ ? F_RDLCK : F_WRLCK;
  region.l_start = static_cast<off_t>(shard_ ? shard_->number : 0);
  region.l_len = shard_ ? 1 : 0;
  const int mode = is_read_only_ ? O_RDONLY : O_RDWR | O_CREAT;
  lock_file_ = open((path_ / kLockFile).c_str(), mode | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (lock_file_ < 0 && is_read_only_ && errno == ENOENT) {
    return;  // No writer can be at work without the file.
  }
  if (lock_file_ >= 0 && fcntl(lock_file_, F_SETLK, &region) == 0) {
    return;
  }
  const bool taken = lock_file_ >= 0 && (errno == EAGAIN || errno == EACCES);
  const std::string reason = taken ? "another sweep is writing there; wait for it, or stop it"
                                   : fmt::format("cannot be locked: {}", std::strerror(errno));
  close(lock_file_);
  throw InputError(fmt::format("{}: {}", path_.string(), reason));
}

SweepFolder::~SweepFolder() {
  if (!holds_sweep(path_) && !shard_) {
    std::error_code ignored;
    remove(path_ / kLockFile, ignored);
  }
  close(lock_file_);
}

void SweepFolder::require_writable() const {
  if (is_read_only_) {
    throw InputError(path_.string() + ": is read-only, so it can take no more runs");
  }
}

std::vector<std::string> SweepFolder::adopt(const SweepDesign& design, ScenarioLoader& loader) {
  require_writable();
  const Draft draft(path_ / fmt::format(".draft-{}", shard_ ? shard_->number : 0), path_);
  std::vector<std::string> notes = SweepPlan::freeze(design, loader, draft.path());
  // Of shards that start together one wins this, and the others compare.
  std::error_code there_is_one;
  rename(draft.path(), path_ / kPlanFolder, there_is_one);
  if (!there_is_one) {
    return notes;
  }
  require_this_build();
  if (SweepPlan wanted(draft.path()); wanted.identity() != plan().identity()) {
    throw InputError(fmt::format(
        "{}: holds a sweep of other inputs: {}\n    Give a new --out, or go on with the frozen "
        "inputs: {}",
        path_.string(), plan().difference_from(wanted), own_command({"sweep", path_.string()})));
  }
  return notes;
}

SweepPlan& SweepFolder::plan() { return plan_ ? *plan_ : plan_.emplace(path_ / kPlanFolder); }

bool SweepFolder::is_of_this_build() { return plan().identity().build == build_fingerprint(); }

void SweepFolder::require_this_build() {
  if (!is_of_this_build()) {
    throw InputError(fmt::format(
        "{}: was begun by another build of this program, whose results may differ; use that build "
        "or a new --out to run more. This writes the tables of what it holds: {}",
        path_.string(), own_command({"merge", path_.string()})));
  }
}

std::filesystem::path SweepFolder::own_store() const {
  if (is_read_only_) {
    return {};
  }
  if (!shard_) {
    return whole_store();
  }
  create_directories(path_ / kShardFolder);
  return path_ / kShardFolder / fmt::format("{}-of-{}.sqlite", shard_->number, shard_->count);
}

std::vector<std::filesystem::path> SweepFolder::shard_stores() const {
  std::vector<std::filesystem::path> files;
  std::error_code there_are_none;
  for (const auto& entry :
       std::filesystem::directory_iterator(path_ / kShardFolder, there_are_none)) {
    if (entry.path().extension() == ".sqlite") {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace fuseloop
