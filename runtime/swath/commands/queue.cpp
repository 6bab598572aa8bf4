#include "swath/commands/queue.hpp"

namespace swath::core {

void Queue::adopt(Queue& other) {
  if (other.empty()) return;
  commands_.insert(commands_.end(), other.commands_.begin(), other.commands_.end());
  other.commands_.clear();
  adopted_.push_back(&other);
}

void Queue::shrink() {
  if (!empty()) return;
  commands_.shrink_to_fit();
  pages_.clear();
}

std::size_t Queue::memory_usage() const {
  std::size_t bytes = bytes_of(commands_) + bytes_of(pages_);
  for (const Buffer& page : pages_) bytes += page.size();
  return bytes;
}

void Queue::turn_page(std::size_t size) {
  constexpr std::size_t page_size = std::size_t{16} << 10;
  if (pages_used_ == pages_.size()) pages_.emplace_back();
  Buffer& page = pages_[pages_used_++];
  if (page.size() < size) page = Buffer(round_up(size, page_size), cache_line);
  next_ = page.data();
  end_ = next_ + page.size();
}

void Queue::finish(Store* store) {
  for (const Command& command : commands_) command.run(store, command.closure);
  commands_.clear();
  for (Queue* other : adopted_) other->reuse_pages();
  adopted_.clear();
  reuse_pages();
}

void Queue::reuse_pages() {
  pages_used_ = 0;
  next_ = end_ = nullptr;
}

}  // namespace swath::core
