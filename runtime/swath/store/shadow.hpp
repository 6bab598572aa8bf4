// A component or payload as it was before a system started. While one is held, reads of other entities go to it.
#pragma once

#include <span>
#include <vector>

#include "swath/store/array.hpp"
#include "swath/store/table.hpp"

namespace swath::core {

class Shadow {
 public:
  explicit Shadow(const ColumnType& type) : values_(type) {}

  /// For a table component: names a chunk that the system may write. The others need no copy.
  void include(u32 chunk, u32 rows);
  void take(const Directory& live);
  void take(const Array& live);
  void release();

  [[nodiscard]] bool held() const { return held_; }
  [[nodiscard]] const Directory& directory() const { return directory_; }
  [[nodiscard]] const Array& values() const { return values_; }

  /// The memory of a `Digest`. It outlasts `release`, and resizing loses what it held.
  [[nodiscard]] std::span<const std::byte> digest() const { return {digest_.data(), digest_size_}; }
  std::byte* resize_digest(std::size_t size);

  void shrink();
  [[nodiscard]] std::size_t memory_usage() const;

 private:
  struct Copy {
    u32 chunk;
    u32 rows;
    std::size_t offset;
  };

  bool held_ = false;
  Directory directory_;
  std::vector<Copy> copies_;
  std::size_t bytes_needed_ = 0;
  Buffer memory_;
  Array values_;
  Buffer digest_;
  std::size_t digest_size_ = 0;
};

}  // namespace swath::core
