#include "swath/save/stream/scratch_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "swath/base/buffer.hpp"

namespace swath::core::stream {
namespace {

constexpr std::string_view scratch_mark{"Swath scratch file\0\x1a", 20};

/// Four sizes to each doubling, so that a hole is soon of use again.
std::size_t room_for(std::size_t size) { return round_up(size, std::max<std::size_t>(std::bit_floor(size) / 4, 64)); }

}  // namespace

ScratchFile::ScratchFile(const std::filesystem::path& path) : path_(path), opened_(open()) {}

ScratchFile::~ScratchFile() {
  struct stat ours{};
  struct stat named{};
  if (opened_ && ::fstat(descriptor_, &ours) == 0 && ::lstat(path_.c_str(), &named) == 0 &&
      ours.st_dev == named.st_dev && ours.st_ino == named.st_ino) {
    ::unlink(path_.c_str());
  }
  if (descriptor_ >= 0) ::close(descriptor_);
}

Result ScratchFile::open() {
  descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  struct stat status{};
  if (descriptor_ < 0) return system_failure("open");
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    return errno == EWOULDBLOCK ? failure("use", "another streamer is using it") : system_failure("lock");
  }
  if (::fstat(descriptor_, &status) != 0) return system_failure("open");
  std::string start(scratch_mark.size(), ' ');
  if (!S_ISREG(status.st_mode) ||
      (status.st_size != 0 && (::pread(descriptor_, start.data(), start.size(), 0) < 0 || start != scratch_mark))) {
    return failure("use", "it exists and is not a scratch file, so it was left alone");
  }
  if (::ftruncate(descriptor_, 0) != 0) return system_failure("empty");
  end_ = scratch_mark.size();
  return write_at(0, std::as_bytes(std::span(scratch_mark)));
}

Result ScratchFile::write(u64 number, std::size_t content_size, ByteView blob) {
  std::vector<u64>& holes = holes_[room_for(blob.size())];
  if (holes.empty()) holes.push_back(std::exchange(end_, end_ + room_for(blob.size())));
  if (Result result = write_at(holes.back(), blob); !result) return result;
  extents_[number] = {holes.back(), blob.size(), content_size};
  holes.pop_back();
  return {};
}

Result ScratchFile::read(u64 number, Bytes& blob) const {
  const Extent extent = extents_.at(number);
  blob.resize(extent.size);
  for (std::size_t done = 0; done < blob.size();) {
    const ssize_t count =
        ::pread(descriptor_, &blob[done], blob.size() - done, static_cast<off_t>(extent.offset + done));
    if (count == 0) return failure("read", "it has been cut short");
    if (count < 0 && errno != EINTR) return system_failure("read");
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return {};
}

void ScratchFile::erase(u64 number) {
  if (const auto entry = extents_.extract(number)) {
    holes_[room_for(entry.mapped().size)].push_back(entry.mapped().offset);
  }
}

Result ScratchFile::write_at(u64 offset, ByteView bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = ::pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) return system_failure("write");
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return {};
}

Error ScratchFile::failure(std::string_view action, std::string_view cause) const {
  return {join({"cannot ", action, " the scratch file ", path_.string(), ": ", cause})};
}

Error ScratchFile::system_failure(std::string_view action) const {
  return failure(action, std::generic_category().message(errno));
}

}  // namespace swath::core::stream
