// Random numbers that are cheap, and the same on every side and standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace bench {

/// The high half of a 64-bit linear congruential generator, with the interface of `swath::Random`.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(next() * bound >> 32); }
  float unit() { return static_cast<float>(next() >> 8) * 0x1p-24F; }

 private:
  std::uint64_t next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return state_ >> 32;
  }

  std::uint64_t state_;
};

/// 0 to `count - 1` in a fixed random order.
inline std::vector<std::uint32_t> shuffled(std::size_t count) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  Random random{1};
  for (std::size_t left = count; left > 1; --left) std::swap(order[left - 1], order[random.below(left)]);
  return order;
}

}  // namespace bench
