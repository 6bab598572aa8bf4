// One description of a shape for all the indexes of places.yaml, and how each of them stores and sees it.
#pragma once

#include <gtest/gtest.h>
#include <places/world.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace places {

using swath::Entity;
using Entities = std::vector<Entity>;

struct Vec {
  double x = 0;
  double y = 0;
  double z = 0;

  double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

/// A box grown by a radius. Each index keeps the parts that it has a use for.
struct Shape {
  Vec center{};
  double radius = 0;
  Vec half{};
  Layer layer = Layer::red;
  Entity entity{};
};

inline Entities sorted(Entities entities) {
  std::sort(entities.begin(), entities.end());
  return entities;
}

inline float narrow(double number) { return static_cast<float>(number); }

struct OnDots {
  using Index = Dots;
  static constexpr Vec cell{10, 10, 0};

  static void put(World& world, Entity entity, const Shape& shape) {
    world.set(entity, Flat{narrow(shape.center.x), narrow(shape.center.y)});
  }
  static std::optional<Shape> see(const World& world, Entity entity) {
    const auto flat = world.get<Flat>(entity);
    return flat ? std::optional(Shape{.center = {flat->x, flat->y}}) : std::nullopt;
  }
};

struct OnBalls {
  using Index = Balls;
  static constexpr Vec cell{10, 0, 10};

  static void put(World& world, Entity entity, const Shape& shape) {
    world.set(entity, Pose{.at = {shape.center.x, shape.center.y, shape.center.z}});
    world.set(entity, Ball{narrow(shape.radius), shape.layer});
    world.set(entity, Solid{});
  }
  static std::optional<Shape> see(const World& world, Entity entity) {
    const auto pose = world.get<Pose>(entity);
    const auto ball = world.get<Ball>(entity);
    if (!pose || !ball) return std::nullopt;
    return Shape{{pose->at.x, pose->at.y, pose->at.z}, ball->radius > 0 ? ball->radius : 0, {}, ball->layer};
  }
};

struct OnCloud {
  using Index = Cloud;

  static constexpr auto put = OnBalls::put;
  static auto see(const World& world, Entity e) { return world.has<Solid>(e) ? OnBalls::see(world, e) : std::nullopt; }
};

struct OnTiles {
  using Index = Tiles;
  static constexpr Vec cell{7, 7, 0};

  static void put(World& world, Entity entity, const Shape& shape) {
    world.set(entity, Wide{shape.center.x - 3, shape.center.y + 20});
    world.set(entity, Crate{.half = {shape.half.x, shape.half.y}, .offset = {3, -20}, .layer = shape.layer});
    world.set(entity, Listed{});
  }
  static std::optional<Shape> see(const World& world, Entity entity) {
    const auto wide = world.get<Wide>(entity);
    const auto crate = world.get<Crate>(entity);
    if (!wide || !crate) return std::nullopt;
    return Shape{
        {wide->x + crate->offset.x, wide->y + crate->offset.y}, 0, {crate->half.x, crate->half.y}, crate->layer};
  }
};

struct OnCrates {
  using Index = Crates;

  static constexpr auto put = OnTiles::put;
  static auto see(const World& world, Entity e) { return world.has<Listed>(e) ? OnTiles::see(world, e) : std::nullopt; }
};

using AllKinds = testing::Types<OnDots, OnBalls, OnCloud, OnTiles, OnCrates>;
using KindsWithShapes = testing::Types<OnBalls, OnCloud, OnTiles, OnCrates>;

template <class Kind>
class WithIndex : public testing::Test {
 protected:
  Entity add(const Shape& shape) {
    const Entity entity = world.spawn();
    Kind::put(world, entity, shape);
    return entity;
  }

  /// A disc, or the square around it.
  Entity add_round(Vec center, double size, Layer layer = Layer::red) {
    return add({center, size, {size, size, size}, layer});
  }

  World world;
  const typename Kind::Index& index = world.spatial<typename Kind::Index>();
};

}  // namespace places
