// The systems' bodies. `swath stubs starter.yaml` prints the signature of each.
#pragma once

#include <starter/world.hpp>

namespace starter::systems {

inline void move(Position& position, const Velocity& velocity, const swath::Time& time) {
  position.x += velocity.x * time.dt;
  position.y += velocity.y * time.dt;
}

}  // namespace starter::systems
