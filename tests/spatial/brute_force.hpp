// Every search, by looking at every shape. On a lattice of quarters its sums are exact, as those of an index are.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "kinds.hpp"

namespace places {

using Pairs = std::vector<std::pair<Entity, Entity>>;

struct BruteForce {
  std::vector<Shape> shapes;  ///< By handle.

  /// Between two shapes, but for their radii.
  static double span2(const Shape& a, const Shape& b) {
    double sum = 0;
    for (const int axis : {0, 1, 2}) {
      const double gap = std::max(std::abs(a.center[axis] - b.center[axis]) - a.half[axis] - b.half[axis], 0.0);
      sum += gap * gap;
    }
    return sum;
  }

  static bool near(const Shape& a, const Shape& b, double distance) {
    const double limit = distance + a.radius + b.radius;
    return span2(a, b) <= limit * limit;
  }

  /// The 3D indexes hold spheres, whose distance takes a root. That must round as it does in the index.
  template <class Index>
  static double distance2(const Shape& shape, Vec point) {
    if (Index::Geometry::dimensions == 2) return span2(shape, {point});
    const float gap = std::max(std::sqrt(narrow(span2(shape, {point}))) - narrow(shape.radius), 0.0F);
    return gap * gap;
  }

  [[nodiscard]] BruteForce only(auto wanted) const {
    BruteForce part;
    std::copy_if(shapes.begin(), shapes.end(), std::back_inserter(part.shapes), wanted);
    return part;
  }

  [[nodiscard]] Entities entities() const {
    Entities all;
    for (const Shape& shape : shapes) all.push_back(shape.entity);
    return all;
  }

  [[nodiscard]] Entities near(const Shape& other, double distance) const {
    return only([&](const Shape& shape) { return near(shape, other, distance); }).entities();
  }

  [[nodiscard]] Entities in_cell(Vec point, Vec cell) const {
    const auto same = [&](const Shape& shape, int axis) {
      return cell[axis] == 0 || std::floor(shape.center[axis] / cell[axis]) == std::floor(point[axis] / cell[axis]);
    };
    return only([&](const Shape& shape) { return same(shape, 0) && same(shape, 1) && same(shape, 2); }).entities();
  }

  [[nodiscard]] Entities nearest(std::size_t count, auto distance_to) const {
    std::vector<std::pair<double, Entity>> ranked;
    for (const Shape& shape : shapes) ranked.emplace_back(distance_to(shape), shape.entity);
    std::sort(ranked.begin(), ranked.end());
    Entities first;
    for (std::size_t rank = 0; rank < std::min(count, ranked.size()); ++rank) first.push_back(ranked[rank].second);
    return first;
  }

  /// The lower handle first.
  [[nodiscard]] Pairs pairs(double distance) const {
    Pairs found;
    for (auto a = shapes.begin(); a != shapes.end(); ++a) {
      for (auto b = a + 1; b != shapes.end(); ++b) {
        if (near(*a, *b, distance)) found.emplace_back(a->entity, b->entity);
      }
    }
    return found;
  }

  static constexpr double missed = std::numeric_limits<double>::infinity();

  /// How far a ray of unit direction goes before it meets the shape.
  static double travel(const Shape& shape, Vec origin, Vec direction) {
    if (shape.radius == 0 && shape.half.x == 0 && shape.half.y == 0) return missed;
    if (near(shape, {origin}, 0)) return 0;
    if (shape.radius > 0) {
      double along = 0;
      for (const int axis : {0, 1, 2}) along += (shape.center[axis] - origin[axis]) * direction[axis];
      const double discriminant = along * along - span2(shape, {origin}) + shape.radius * shape.radius;
      return along > 0 && discriminant >= 0 ? along - std::sqrt(discriminant) : missed;
    }
    double first = missed;
    for (const int axis : {0, 1}) {
      const double face = shape.center[axis] - std::copysign(shape.half[axis], direction[axis]);
      const double distance = (face - origin[axis]) / direction[axis];
      const int other = 1 - axis;
      const double aside = origin[other] + distance * direction[other] - shape.center[other];
      if (distance >= 0 && std::abs(aside) <= shape.half[other]) first = std::min(first, distance);
    }
    return first;
  }
};

}  // namespace places
