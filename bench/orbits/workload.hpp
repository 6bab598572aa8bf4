// `orbits`: one tick of a compute-heavy system.
#pragma once

#include <cmath>

#include "harness/harness.hpp"
#include "harness/random.hpp"
#include "systems.hpp"

namespace orbits {

inline constexpr bench::Row few{.name = "orbits/2000", .size = 2'000, .tolerance = 1e-5, .two_threads = 1.8};
inline constexpr bench::Row many{.name = "orbits/100000", .size = 100'000, .tolerance = 1e-5, .two_threads = 1.8};

void each_moon(int count, auto spawn) {
  bench::Random random{1};
  for (int made = 0; made < count; ++made) {
    const float radius = 1 + random.unit();
    spawn(Moon{.x = radius, .y = 0, .vx = 0, .vy = 1 / std::sqrt(radius)});
  }
}

bench::Checksum sum_up(auto& world) {
  double y = 0;
  world.each([&](const Moon& moon) { y += moon.y; });
  return {y};
}

}  // namespace orbits
