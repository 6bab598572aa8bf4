// The search for the first shape along a ray. It works in double precision, and rounds each distance once.
#pragma once

#include <array>
#include <cmath>

#include "swath/spatial/scan.hpp"

namespace swath::core::spatial {

template <class G>
class Ray {
 public:
  using Real = typename G::Real;

  static constexpr bool round = false;

  /// The distances at which the ray enters and leaves something. It misses if they are out of order.
  struct Passage {
    double enter = 0;
    double leave = std::numeric_limits<double>::infinity();
  };

  /// The direction is finite and not zero.
  Ray(const typename G::Vec& origin, const typename G::Vec& direction, Real max_distance, const Filter& filter)
      : first_{Entity{}, lesser(max_distance, G::largest)}, filter_(filter) {
    double longest = 0;
    for (const double part : direction) longest = greater(longest, std::abs(part));
    double length2 = 0;
    for (const double part : direction) length2 += (part / longest) * (part / longest);
    for (u32 axis = 0; axis < G::dimensions; ++axis) {
      origin_[axis] = origin[axis];
      direction_[axis] = direction[axis] / longest / std::sqrt(length2);
    }
  }

  [[nodiscard]] RayHit<Real> first() const { return first_; }
  [[nodiscard]] double speed(u32 axis) const { return std::abs(direction_[axis]); }

  [[nodiscard]] const Filter& filter() const { return filter_; }
  [[nodiscard]] Real limit() const { return first_.distance; }
  /// No more than the distance to anything in the box: infinite for a miss.
  [[nodiscard]] Real distance_to(const Box<G>& box) const {
    const Passage passage = through(box);
    return passage.enter <= passage.leave ? narrow(passage.enter) : G::infinity;
  }

  /// With room for rounding.
  [[nodiscard]] Passage through(const Box<G>& box) const {
    Passage passage;
    for (u32 axis = 0; axis < G::dimensions; ++axis) clip(passage, axis, box.low[axis], box.high[axis]);
    return {passage.enter * (1 - G::rounding), passage.leave * (1 + G::rounding)};
  }

  /// Holds a stretch of the ray, with room for rounding.
  [[nodiscard]] Box<G> bounds(double from, double to) const {
    Box<G> box;
    for (u32 axis = 0; axis < G::dimensions; ++axis) {
      const double start = origin_[axis] + direction_[axis] * from;
      const double stop = origin_[axis] + direction_[axis] * to;
      const double room = (std::abs(origin_[axis]) + to) * G::rounding;
      box.low[axis] = narrow(lesser(start, stop) - room);
      box.high[axis] = narrow(greater(start, stop) + room);
    }
    return box;
  }

  SWATH_NOINLINE bool visit(const Entries<G>& entries, u32 begin, u32 end) {
    for (u32 place = begin; place < end; ++place) {
      const Body<G> body = entries.body(place);
      if (std::isnan(body.center[0]) || body.extent == decltype(body.extent){}) continue;
      const Passage passage = through_shape(body);
      if (!(passage.enter <= passage.leave)) continue;
      const RayHit<Real> hit{entries.entity[place], narrow(passage.enter)};
      const bool wins_tie = !first_.entity || hit.entity < first_.entity;
      const bool is_first = hit.distance < first_.distance || (hit.distance == first_.distance && wins_tie);
      if (is_first && passes(filter_, entries, place)) first_ = hit;
    }
    return true;
  }

  bool visit(const Entries<G>& entries, u32 place) { return visit(entries, place, place + 1); }
  bool finish(const Entries<G>&) { return true; }

 private:
  static constexpr Passage miss{0, -1};

  static Real narrow(double value) {
    return static_cast<Real>(lesser<double>(greater<double>(value, -G::largest), G::largest));
  }

  void clip(Passage& passage, u32 axis, double low, double high) const {
    if (direction_[axis] == 0) {
      if (origin_[axis] < low || origin_[axis] > high) passage.leave = miss.leave;
      return;
    }
    const double at_low = (low - origin_[axis]) / direction_[axis];
    const double at_high = (high - origin_[axis]) / direction_[axis];
    passage.enter = greater(passage.enter, lesser(at_low, at_high));
    passage.leave = lesser(passage.leave, greater(at_low, at_high));
  }

  [[nodiscard]] Passage through_shape(const Body<G>& body) const {
    if constexpr (G::shape == Shape::sphere) return through_sphere(body);
    Passage passage;
    for (u32 axis = 0; axis < G::dimensions; ++axis) {
      const double center = body.center[axis];
      clip(passage, axis, center - body.half(axis), center + body.half(axis));
    }
    return passage;
  }

  /// Starts from the ray's closest point, which stays accurate for a small sphere far away.
  [[nodiscard]] Passage through_sphere(const Body<G>& sphere) const {
    const double radius2 = double{sphere.half(0)} * sphere.half(0);
    std::array<double, G::dimensions> to_center;
    double along = 0;
    double away2 = 0;
    for (u32 axis = 0; axis < G::dimensions; ++axis) {
      to_center[axis] = sphere.center[axis] - origin_[axis];
      along += to_center[axis] * direction_[axis];
      away2 += to_center[axis] * to_center[axis];
    }
    if (away2 <= radius2) return {};
    double aside2 = 0;
    for (u32 axis = 0; axis < G::dimensions; ++axis) {
      const double aside = to_center[axis] - along * direction_[axis];
      aside2 += aside * aside;
    }
    if (along < 0 || aside2 > radius2) return miss;
    return {greater(along - std::sqrt(radius2 - aside2), 0.0)};
  }

  std::array<double, G::dimensions> origin_;
  std::array<double, G::dimensions> direction_;
  RayHit<Real> first_;
  const Filter& filter_;
};

}  // namespace swath::core::spatial
