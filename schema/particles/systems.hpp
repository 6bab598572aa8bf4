#pragma once

#include <particles/world.hpp>

#include <cmath>
#include <glm/geometric.hpp>

namespace particles {

/// The acceleration towards a core whose mass is spread out, so that it stays finite at the centre.
inline glm::vec3 pull(const Core& core, const glm::vec3& position) {
  constexpr float core_radius = 0.3f;
  const glm::vec3 offset = core.position - position;
  const float distance2 = glm::dot(offset, offset) + core_radius * core_radius;
  return offset * (core.mass / (distance2 * std::sqrt(distance2)));
}

namespace systems {

inline void orbit(Galaxies& galaxies, const swath::Time& time) {
  auto& [a, b] = galaxies.cores;
  a.position += a.velocity * time.dt;
  b.position += b.velocity * time.dt;
  a.velocity += pull(b, a.position) * time.dt;
  b.velocity += pull(a, b.position) * time.dt;
}

inline void attract(Velocity& velocity, const Position& position, const Galaxies& galaxies, const swath::Time& time) {
  const auto& [a, b] = galaxies.cores;
  velocity.value += (pull(a, position.value) + pull(b, position.value)) * time.dt;
}

inline void move(Position& position, const Velocity& velocity, const swath::Time& time) {
  position.value += velocity.value * time.dt;
}

}  // namespace systems
}  // namespace particles
