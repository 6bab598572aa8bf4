// The index that games write for themselves: a hash of vectors, emptied and refilled whenever things have moved.
#pragma once

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace bench {

/// An `Item` has an `x` and a `y`.
template <class Item>
class HashGrid {
 public:
  explicit HashGrid(float cell) : scale_(1 / cell) {}

  /// Keeps the vectors, so that refilling allocates nothing.
  void clear() {
    for (auto& [key, items] : cells_) items.clear();
  }

  void insert(const Item& item) { cells_[key(cell(item.x), cell(item.y))].push_back(item); }

  /// Visits the items of every cell that the rectangle touches.
  void around(float left, float bottom, float right, float top, auto visit) const {
    for (int y = cell(bottom), last_y = cell(top); y <= last_y; ++y) {
      for (int x = cell(left), last_x = cell(right); x <= last_x; ++x) {
        const auto found = cells_.find(key(x, y));
        if (found == cells_.end()) continue;
        for (const Item& item : found->second) visit(item);
      }
    }
  }

 private:
  [[nodiscard]] int cell(float coordinate) const { return static_cast<int>(std::floor(coordinate * scale_)); }

  static std::uint64_t key(int x, int y) {
    return std::uint64_t{static_cast<std::uint32_t>(y)} << 32 | static_cast<std::uint32_t>(x);
  }

  float scale_;
  std::unordered_map<std::uint64_t, std::vector<Item>> cells_;
};

}  // namespace bench
