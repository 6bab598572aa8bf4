// `city`: a square with one entity to 57 square metres, and a focus that circles its middle at 20 m/s. Whatever the
// size, about 5,000 entities are active and 30,000 dormant. A step decides the states, then runs the systems.
#pragma once

#include <cmath>

#include "harness/harness.hpp"
#include "harness/random.hpp"
#include "systems.hpp"

namespace frame {

inline constexpr float dormant_from = 300;
inline constexpr float unloaded_from = 800;
inline constexpr int interval = 4;
inline constexpr swath::Time sixtieth{.dt = 1.0F / 60};

// The sides give sleepers their turns in different orders, so a few entities are on the other side of a border.
inline constexpr bench::Row medium{.name = "city/100000",
                                   .size = 100'000,
                                   .targets = {{{"Flecs", 3}}},
                                   .checked_steps = 200,
                                   .tolerance = 0.005,
                                   .two_threads = bench::no_slower};
inline constexpr bench::Row large{.name = "city/1000000",
                                  .size = 1'000'000,
                                  .checked_steps = 200,
                                  .tolerance = 0.005,
                                  .two_threads = bench::no_slower};

inline float side_for(int count) { return 2378 * std::sqrt(static_cast<float>(count) / 100'000); }

inline Position focus_at(int step) {
  constexpr float radius = 300;
  const float angle = static_cast<float>(step) * sixtieth.dt * 20 / radius;
  return {.x = radius * std::cos(angle), .y = 0, .z = radius * std::sin(angle)};
}

/// Calls `spawn` with the components of each entity.
void each_citizen(int count, auto spawn) {
  bench::Random random{1};
  const auto within = [&](float span) { return (random.unit() - 0.5F) * span; };
  for (int made = 0; made < count; ++made) {
    const Position position{.x = within(side_for(count)), .y = random.unit() * 0.1F, .z = within(side_for(count))};
    const Velocity velocity{.x = within(3), .y = 0, .z = within(3)};
    spawn(position, velocity,
          Body{.ax = velocity.x / 10, .ay = -9.8F, .az = velocity.z / 10, .drag = 0.1F, .bounce = 0.5F, .mass = 1},
          Health{.hp = 50, .max = 100, .regen = 1},
          Sprite{.time = random.unit(), .rate = 8, .frame = 0, .frames = 8, .texture = 0, .tint = 0});
  }
}

/// `each` gets a function that takes the components to be summed.
bench::Checksum sum_up(double active, double dormant, auto each) {
  double reach = 0;
  double hp = 0;
  each([&](const Position& position, const Health& health) {
    reach += std::abs(position.x) + std::abs(position.z);
    hp += health.hp;
  });
  return {active, dormant, reach, hp};
}

}  // namespace frame
