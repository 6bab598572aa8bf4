// A `frame` creature in a Swath world.
#pragma once

#include "frame/workload.hpp"

namespace frame {

inline swath::Entity spawn(World& world, const Creature& creature) {
  const swath::Entity entity = world.spawn(creature.position, creature.velocity, creature.body, creature.health);
  creature.each_optional([&](const auto& component) { world.set(entity, component); });
  return entity;
}

}  // namespace frame
