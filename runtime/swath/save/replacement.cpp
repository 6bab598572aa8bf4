#include "swath/save/replacement.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>

namespace swath::core {
namespace {

constexpr int most_links = 40;

// Short even if the target's name is as long as a name can be.
std::string draft_name(const std::string& target) {
  u64 hash = 0;
  for (const char letter : target) hash = mix(hash + static_cast<u8>(letter));
  return join({".swath-", std::to_string(hash), ".tmp"});
}

}  // namespace

Replacement::Replacement(const std::filesystem::path& path) : target_(std::filesystem::path(".") / path) {
  follow_links();
  examine_target();
  draft_ = target_.parent_path() / draft_name(target_.filename());
  while (ok() && !owns_draft_) lock_draft();
  if (ok() && succeeded(ftruncate(descriptor_, 0))) examine_target();  // again, as it may have changed in the wait
}

Replacement::~Replacement() {
  if (owns_draft_) unlink(draft_.c_str());
  if (descriptor_ >= 0) close(descriptor_);
}

void Replacement::commit() {
  if (!ok() || !succeeded(fsync(descriptor_)) || !succeeded(rename(draft_.c_str(), target_.c_str()))) return;
  owns_draft_ = false;
  const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (!succeeded(folder)) return;
  if (const int status = fsync(folder); errno != EINVAL) succeeded(status);  // some file systems sync no folders
  close(folder);
}

void Replacement::follow_links() {
  std::error_code not_a_link;
  for (int followed = 0; followed < most_links; ++followed) {
    const std::filesystem::path next = std::filesystem::read_symlink(target_, not_a_link);
    if (not_a_link) return;
    target_ = target_.parent_path() / next;
  }
  fail({std::generic_category().message(ELOOP)});
}

// Whoever held the lock before may have renamed or removed the file that was opened.
void Replacement::lock_draft() {
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = open(draft_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (descriptor_ < 0 && errno == ENOENT) return fail({"its folder does not exist"});
  if (!succeeded(descriptor_)) return;
  if (flock(descriptor_, LOCK_EX) != 0) {
    if (errno != EINTR) succeeded(-1);
    return;
  }
  struct stat opened{};
  struct stat named{};
  owns_draft_ = succeeded(fstat(descriptor_, &opened)) && lstat(draft_.c_str(), &named) == 0 &&
                named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

void Replacement::examine_target() {
  struct stat old{};
  const int status = stat(target_.c_str(), &old);
  if ((status != 0 && errno == ENOENT) || !succeeded(status)) return;
  if (!S_ISREG(old.st_mode)) return fail({S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a regular file"});
  // Renaming would ignore the permissions, and so does `access` for root.
  if ((old.st_mode & 0222) == 0 || access(target_.c_str(), W_OK) != 0) return fail({"it is read-only"});
  occupied_ = old.st_size != 0;
  if (!owns_draft_) return;
  // Only root may give a file away, and some file systems have no permissions.
  std::ignore = fchown(descriptor_, old.st_uid, old.st_gid);
  std::ignore = fchmod(descriptor_, old.st_mode & 0777);
}

bool Replacement::succeeded(int status) {
  if (status < 0) fail({std::generic_category().message(errno)});
  return ok();
}

}  // namespace swath::core
