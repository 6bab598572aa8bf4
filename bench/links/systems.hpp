#pragma once

#include <links/world.hpp>

namespace links::systems {

inline void pull_springs(const Spring& spring, Velocity& velocity, const Position& own, const Position& other) {
  velocity.x += (other.x - own.x) * spring.stiffness;
  velocity.y += (other.y - own.y) * spring.stiffness;
}

inline void pull_leashes(const Leash& leash, Velocity& velocity, const Position& own, const Position& other) {
  pull_springs({leash.stiffness}, velocity, own, other);
}

}  // namespace links::systems
