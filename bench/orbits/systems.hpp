#pragma once

#include <cmath>
#include <orbits/world.hpp>

namespace orbits::systems {

inline void integrate(Moon& moon) {
  constexpr int substeps = 32;
  constexpr float dt = 1.0F / 60 / substeps;
  for (int step = 0; step < substeps; ++step) {
    const float distance2 = moon.x * moon.x + moon.y * moon.y;
    const float pull = dt / (distance2 * std::sqrt(distance2));
    moon.vx -= moon.x * pull;
    moon.vy -= moon.y * pull;
    moon.x += moon.vx * dt;
    moon.y += moon.vy * dt;
  }
}

}  // namespace orbits::systems
