// Short names for the runtime's integers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace swath::core {

using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

inline constexpr u32 none = ~u32{0};

/// SplitMix64's finaliser: a bijection in which every input bit affects every output bit.
constexpr u64 mix(u64 bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

}  // namespace swath::core
