// SplitMix64 (Steele, Lea and Flood, 2014). Its state is one word, so every visit can afford a stream of its own.
#pragma once

#include <concepts>
#include <cstdint>

#include "swath/base/integers.hpp"

namespace swath {

/// A standard uniform random bit generator.
class Random {
 public:
  using result_type = std::uint64_t;

  /// Streams that differ in any argument start far apart. The mixing waits until a number is drawn.
  constexpr explicit Random(std::uint64_t seed, std::uint64_t first = 0, std::uint64_t second = 0)
      : state_(seed + first * 0xd1342543de82ef95 + second * 0xaf251af3b0f025b5) {}

  static constexpr result_type(min)() { return 0; }
  static constexpr result_type(max)() { return ~result_type{0}; }
  constexpr result_type operator()() { return core::mix(state_ += 0x9e3779b97f4a7c15); }

  /// In [0, 1).
  constexpr float unit() { return static_cast<float>(static_cast<std::int32_t>((*this)() >> 40)) * 0x1p-24F; }

  /// In [0, limit), or 0 if that is empty.
  template <std::integral Integer>
  constexpr Integer below(Integer limit) {
    const result_type bits = (*this)();
    if (limit <= 0) return 0;
    const auto wide = static_cast<result_type>(limit);
    if (wide >> 32 != 0) return static_cast<Integer>(bits % wide);
    return static_cast<Integer>(((bits >> 32) * wide + ((bits & 0xffffffff) * wide >> 32)) >> 32);
  }

 private:
  std::uint64_t state_;
};

}  // namespace swath
