#pragma once

#include <gtest/gtest.h>

#include <realm/world.hpp>

namespace realm {

using swath::Entity;
using swath::State;

/// A world with one focus, at the origin. An `Npc` is dormant from 30 and unloaded from 80.
class Realm : public testing::Test {
 protected:
  static constexpr float step = 0.125F;  // exact in binary, as are its sums

  template <class... More>
  Entity npc_at(float x, More... more) {
    return world.spawn(Position{.x = x}, Npc{}, Paid{}, Seen{}, more...);
  }

  void tick(int ticks = 1) {
    for (; ticks > 0; --ticks) world.tick(step);
  }

  State state_after_moving(Entity entity, float x) {
    world.set(entity, Position{.x = x});
    tick();
    return world.state(entity);
  }

  [[nodiscard]] Paid paid(Entity entity) const { return *world.get<Paid>(entity); }
  [[nodiscard]] Seen seen(Entity entity) const { return *world.get<Seen>(entity); }

  World world;
  Entity player = world.spawn(Player{}, Position{});
};

}  // namespace realm
