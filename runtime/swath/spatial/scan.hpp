// The inner loop of every search: a probe tests a run of entries in vector lanes, and the hits' places are packed.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "swath/spatial/pool.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace swath::core::spatial {

/// Bit `i` is set if `verdicts[i]` is -1 rather than 0. Compilers vectorise the tests, but not this step.
SWATH_INLINE u32 to_bits(const std::array<int, lanes>& verdicts) {
#if defined(__SSE2__)
  const auto four = [&](u32 first) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&verdicts[first])); };
  const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)));
  return static_cast<u32>(_mm_movemask_epi8(bytes));
#else
  u32 bits = 0;
  for (u32 lane = 0; lane < lanes; ++lane) bits |= static_cast<u32>(verdicts[lane]) & u32{1} << lane;
  return bits;
#endif
}

/// For each byte, the numbers of its set bits and how many there are.
struct SetBits {
  alignas(32) std::array<std::array<u32, 8>, 256> numbers{};
  std::array<u8, 256> count{};

  constexpr SetBits() {
    for (u32 byte = 0; byte < 256; ++byte) {
      for (u32 bit = 0; bit < 8; ++bit) {
        if (byte >> bit & 1) numbers[byte][count[byte]++] = bit;
      }
    }
  }
};

inline constexpr SetBits set_bits;

template <class G>
SWATH_INLINE bool passes(const Filter& filter, const Entries<G>& entries, u32 place) {
  if constexpr (G::layered) {
    if (filter.by_layer && (entries.layers[0][place] & filter.layers) == 0) return false;
  }
  return !filter.predicate || filter.predicate(entries.entity[place]);
}

/// The places of entries that a probe has accepted.
template <class G>
class Hits {
 public:
  /// Calls `drain`, which must empty this, whenever it is full. Stops and returns false if that does.
  template <class Probe>
  SWATH_INLINE bool scan(const Entries<G>& entries, u32 begin, u32 end, const Probe& probe, auto drain) {
    for (std::size_t first = begin;;) {
      // Copies, which the stores below cannot change, so that they stay in registers.
      const Entries<G> columns = entries;
      const Probe test = probe;
      u32* out = places_.data() + size_;
      for (; first < end && out <= &places_[capacity - lanes]; first += lanes) {
        std::array<int, lanes> verdicts;
        SWATH_KEEP_LOOP
        for (std::size_t lane = 0; lane < lanes; ++lane)
          verdicts[lane] = -int{test.accepts(columns.body(first + lane))};
        const u32 bits = to_bits(verdicts) & ((u32{1} << lesser<std::size_t>(end - first, lanes)) - 1);
        out = append(out, static_cast<u32>(first), bits & 0xff);
        out = append(out, static_cast<u32>(first) + 8, bits >> 8);
      }
      size_ = static_cast<std::size_t>(out - places_.data());
      if (first >= end) return true;
      if (!drain()) return false;
    }
  }

  /// Empties this. The result is valid until the next scan.
  SWATH_INLINE std::span<u32> take() { return {places_.data(), std::exchange(size_, 0)}; }

 private:
  static constexpr std::size_t capacity = 1024;

  SWATH_INLINE static u32* append(u32* out, u32 first, u32 byte) {
    SWATH_KEEP_LOOP
    for (u32 lane = 0; lane < 8; ++lane) out[lane] = first + set_bits.numbers[byte][lane];
    return out + set_bits.count[byte];
  }

  std::size_t size_ = 0;
  std::array<u32, capacity> places_;
};

/// A search for everything that a probe accepts.
template <class G, class Probe>
class Gather {
 public:
  Gather(const Probe& probe, const Filter& filter, const Sink<G>& sink) : probe_(probe), filter_(filter), sink_(sink) {}

  SWATH_INLINE bool visit(const Entries<G>& entries, u32 begin, u32 end) {
    return hits_.scan(entries, begin, end, probe_, [&] { return finish(entries); });
  }

  /// Must follow the last visit to `entries`.
  SWATH_INLINE bool finish(const Entries<G>& entries) {
    std::span<u32> places = hits_.take();
    if (filter_.by_layer || filter_.predicate) places = filtered(entries, places);
    return places.empty() || sink_(entries, places);
  }

 private:
  SWATH_NOINLINE std::span<u32> filtered(const Entries<G>& entries, std::span<u32> places) const {
    std::size_t kept = 0;
    for (const u32 place : places) {
      places[kept] = place;
      kept += passes(filter_, entries, place);
    }
    return places.first(kept);
  }

  Probe probe_;
  const Filter& filter_;
  const Sink<G>& sink_;
  Hits<G> hits_;
};

}  // namespace swath::core::spatial
