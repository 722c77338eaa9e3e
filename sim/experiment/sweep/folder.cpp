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

}  // namespace

bool SweepFolder::holds_sweep(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return exists(folder / kPlanFolder / SweepPlan::kFile, unreadable);
}

SweepFolder::SweepFolder(std::filesystem::path path, std::optional<Shard> shard)
    : path_(std::move(path)), shard_(shard) {
  // The lock is the first thing that any sweep creates.
  if (exists(path_) && !(is_directory(path_) && std::filesystem::is_empty(path_)) &&
      !exists(path_ / kLockFile) && !holds_sweep(path_)) {
    throw InputError(path_.string() +
                     ": already exists; --out needs a new or an empty folder, or this sweep's own");
  }
  created_ = create_directories(path_);
  lock();
}

// Shard K locks byte K of the file, and the whole sweep all of it. The kernel frees such a lock
// however its holder ends, and workers do not inherit it.
void SweepFolder::lock() {
  struct flock region{};
  region.l_type = F_WRLCK;
  region.l_start = static_cast<off_t>(shard_ ? shard_->number : 0);
  region.l_len = shard_ ? 1 : 0;
  lock_file_ = open((path_ / kLockFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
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
  std::error_code ignored;
  remove_all(draft(), ignored);
  if (!holds_sweep(path_) && !shard_) {
    remove(path_ / kLockFile, ignored);
    if (created_) {
      remove(path_, ignored);
    }
  }
  close(lock_file_);
}

std::filesystem::path SweepFolder::draft() const {
  return path_ / fmt::format(".draft-{}", shard_ ? shard_->number : 0);
}

std::vector<std::string> SweepFolder::adopt(const SweepDesign& design, ScenarioLoader& loader) {
  remove_all(draft());
  std::vector<std::string> notes = SweepPlan::freeze(design, loader, draft());
  // Of shards that start together one wins this, and the others compare.
  std::error_code there_is_one;
  rename(draft(), path_ / kPlanFolder, there_is_one);
  if (!there_is_one) {
    return notes;
  }
  require_this_build();
  if (SweepPlan wanted(draft()); wanted.identity() != plan().identity()) {
    throw InputError(fmt::format(
        "{}: holds a sweep of other inputs: {}\n    Give a new --out, or go on with the frozen "
        "inputs: {}",
        path_.string(), plan().difference_from(wanted), own_command({"sweep", path_.string()})));
  }
  remove_all(draft());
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
