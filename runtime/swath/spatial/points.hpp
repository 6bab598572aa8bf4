// Points as users write and read them.
#pragma once

#include <type_traits>

#include "swath/spatial/geometry.hpp"

namespace swath::core::spatial {

template <class Real, u32 dimensions>
struct Point {
  Real x{};
  Real y{};
};

template <class Real>
struct Point<Real, 3> {
  Real x{};
  Real y{};
  Real z{};
};

/// Takes any number, so that `{1, 2.5}` is a point with no narrowing error.
template <class Real>
struct AnyNumber {
  AnyNumber() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number>
  AnyNumber(Number number) : value(static_cast<Real>(number)) {}

  explicit operator Real() const { return value; }

  Real value = 0;
};

template <class P, u32 dimensions>
concept PointLike = requires(const P& point) {
  point.x;
  point.y;
} && (dimensions == 2 || requires(const P& point) { point.z; });

template <class G>
SWATH_INLINE typename G::Vec to_vec(const auto& point) {
  using Real = typename G::Real;
  if constexpr (G::dimensions == 2) {
    return {static_cast<Real>(point.x), static_cast<Real>(point.y)};
  } else {
    return {static_cast<Real>(point.x), static_cast<Real>(point.y), static_cast<Real>(point.z)};
  }
}

template <class G>
SWATH_INLINE Point<typename G::Real, G::dimensions> to_point(const typename G::Vec& vec) {
  if constexpr (G::dimensions == 2) {
    return {vec[0], vec[1]};
  } else {
    return {vec[0], vec[1], vec[2]};
  }
}

}  // namespace swath::core::spatial
