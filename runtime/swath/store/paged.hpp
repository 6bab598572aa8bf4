// An array by entity index that has memory only near the indexes in use.
#pragma once

#include <vector>

#include "swath/base/buffer.hpp"
#include "swath/base/compiler.hpp"
#include "swath/base/entity.hpp"
#include "swath/base/integers.hpp"

namespace swath::core {

template <class T>
class Paged {
 public:
  /// For an entity that has been through `ensure`.
  SWATH_INLINE T& operator[](Entity entity) { return pages_[page(entity)][entity.index() % page_size]; }
  SWATH_INLINE const T& operator[](Entity entity) const { return pages_[page(entity)][entity.index() % page_size]; }

  SWATH_INLINE T& ensure(Entity entity) {
    if (!covers(entity)) add_page(page(entity));
    return (*this)[entity];
  }

  [[nodiscard]] SWATH_INLINE T get(Entity entity) const { return covers(entity) ? (*this)[entity] : T{}; }

  [[nodiscard]] std::size_t memory_usage() const {
    std::size_t bytes = bytes_of(pages_);
    for (const auto& page : pages_) bytes += bytes_of(page);
    return bytes;
  }

 private:
  static constexpr u32 page_size = 1024;

  SWATH_INLINE static u32 page(Entity entity) { return entity.index() / page_size; }

  [[nodiscard]] SWATH_INLINE bool covers(Entity entity) const {
    return page(entity) < pages_.size() && !pages_[page(entity)].empty();
  }

  SWATH_NOINLINE void add_page(u32 page) {
    if (page >= pages_.size()) pages_.resize(page + 1);
    pages_[page].resize(page_size);
  }

  std::vector<std::vector<T>> pages_;
};

}  // namespace swath::core
