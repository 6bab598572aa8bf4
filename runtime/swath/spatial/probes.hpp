// The tests that decide what a search finds. Each rejects NaN, has no branches, and has a `region` that overlaps the
// bounds of whatever it accepts.
#pragma once

#include <cmath>

#include "swath/spatial/geometry.hpp"

namespace swath::core::spatial {

template <class G>
struct Anywhere {
  [[nodiscard]] static Box<G> region() { return Box<G>::everywhere(); }
  [[nodiscard]] SWATH_INLINE static bool accepts(const Body<G>& other) { return other.center[0] >= -G::largest; }
};

/// Three lengths up to this one have a sum whose square does not overflow.
template <class Real>
inline constexpr auto huge = static_cast<Real>(sizeof(Real) == 4 ? 0x1p62 : 0x1p510);

/// Unless `any_size`, which is slower, neither the distance nor a radius may be above `huge`.
template <class G, bool any_size = true>
struct Near {
  using Real = typename G::Real;

  Body<G> body;
  Real distance;

  [[nodiscard]] SWATH_INLINE Box<G> region() const { return body.bounds(distance); }

  [[nodiscard]] SWATH_INLINE bool accepts(const Body<G>& other) const {
    // A limit whose square would overflow is compared in larger units. A power of two changes no rounding.
    const Real limit = G::shape == Shape::sphere ? distance + (body.half(0) + other.half(0)) : distance;
    const Real scale = any_size && limit > huge<Real> ? 1 / (huge<Real> * 32) : 1;
    return span2(body, other, scale) <= (limit * scale) * (limit * scale);
  }
};

template <class G>
struct InBox {
  Box<G> box;

  [[nodiscard]] SWATH_INLINE Box<G> region() const { return box; }

  [[nodiscard]] SWATH_INLINE bool accepts(const Body<G>& other) const {
    if constexpr (G::shape == Shape::sphere) {
      Body<G> closest;
      for (u32 axis = 0; axis < G::dimensions; ++axis) {
        closest.center[axis] = lesser(greater(other.center[axis], box.low[axis]), box.high[axis]);
      }
      return Near<G>{closest, 0}.accepts(other);
    } else {
      bool all = true;
      for (u32 axis = 0; axis < G::dimensions; ++axis) {
        all &= box.low[axis] <= other.center[axis] + other.half(axis);
        all &= other.center[axis] - other.half(axis) <= box.high[axis];
      }
      return all;
    }
  }
};

/// Accepts what has its centre in the same cell as a point.
template <class G, class Divided>
class InCell {
 public:
  using Real = typename G::Real;

  InCell(const typename G::Vec& point, Real cell) : cell_(cell) {
    for (const u32 axis : Divided::at) {
      first_[axis] = std::floor(point[axis] / cell);
      const Real next = first_[axis] + 1;
      last_[axis] = greater(first_[axis], std::nextafter(next, -G::infinity));
      const Real room = (std::abs(point[axis]) + cell) * G::rounding;
      region_.low[axis] = lesser(point[axis], first_[axis] * cell) - room;
      region_.high[axis] = greater(point[axis], next * cell) + room;
    }
  }

  [[nodiscard]] SWATH_INLINE Box<G> region() const { return region_; }

  [[nodiscard]] SWATH_INLINE bool accepts(const Body<G>& other) const {
    bool all = Anywhere<G>::accepts(other);
    for (const u32 axis : Divided::at) {
      const Real cells = other.center[axis] / cell_;
      all &= first_[axis] <= cells;
      all &= cells <= last_[axis];
    }
    return all;
  }

 private:
  Real cell_;
  typename G::Vec first_{};
  typename G::Vec last_{};
  Box<G> region_ = Box<G>::everywhere();
};

}  // namespace swath::core::spatial
