// `frame`: one tick of seven systems, over entities spread evenly across sixteen archetypes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "harness/harness.hpp"
#include "harness/random.hpp"
#include "systems.hpp"

namespace frame {

inline constexpr double rounding = 1e-5;  // the rivals may fuse multiplies and adds

inline constexpr bench::Row tiny{.name = "frame/10",
                                 .size = 10,
                                 .checked_steps = 200,
                                 .tolerance = rounding,
                                 .batch = 500,
                                 .two_threads = bench::no_slower};
inline constexpr bench::Row small{.name = "frame/1000",
                                  .size = 1'000,
                                  .targets = {{{"Flecs", 4}}},
                                  .checked_steps = 200,
                                  .tolerance = rounding,
                                  .batch = 100,
                                  .two_threads = bench::no_slower};
inline constexpr bench::Row medium{.name = "frame/100000",
                                   .size = 100'000,
                                   .targets = {{{"Flecs", 3}, {bench::by_hand, 1 / 1.15}}},
                                   .checked_steps = 100,
                                   .tolerance = rounding,
                                   .two_threads = bench::no_slower};
inline constexpr bench::Row large{.name = "frame/1000000",
                                  .size = 1'000'000,
                                  .targets = {{{bench::by_hand, 1 / 1.1}}},
                                  .checked_steps = 10,
                                  .tolerance = rounding,
                                  .two_threads = bench::no_slower};
inline constexpr bench::Row through_each{.name = "frame/each/100000",
                                         .size = 100'000,
                                         .targets = {{{"Flecs", 1.5}}},
                                         .checked_steps = 100,
                                         .tolerance = rounding};

inline constexpr swath::Time sixtieth{.dt = 1.0F / 60};

/// An entity's starting values. The four bits of `kind` say which of the optional components it has.
struct Creature {
  static constexpr std::uint32_t kinds = 16;
  static constexpr std::uint32_t poisoned = 1, animated = 2, hostile = 4, visible = 8;

  std::uint32_t kind = 0;
  Position position;
  Velocity velocity{.x = 1, .y = 1, .z = 1};
  Body body{.ax = 0.1F, .ay = -9.8F, .az = 0.1F, .drag = 0.1F, .bounce = 0.9F, .mass = 1};
  Health health{.hp = 50, .max = 100, .regen = 1};
  Poison poison{.dps = 1, .left = 1000};
  Sprite sprite;

  void each_required(auto visit) const { visit(position), visit(velocity), visit(body), visit(health); }

  void each_optional(auto visit) const {
    if ((kind & poisoned) != 0) visit(poison);
    if ((kind & animated) != 0) visit(sprite);
    if ((kind & hostile) != 0) visit(Hostile{});
    if ((kind & visible) != 0) visit(Visible{});
  }

  [[nodiscard]] std::size_t field_bytes() const {
    std::size_t bytes = 0;
    const auto add = [&]<class C>(const C&) { bytes += std::is_empty_v<C> ? 0 : sizeof(C); };
    each_required(add);
    each_optional(add);
    return bytes;
  }
};

void each_creature(int count, auto spawn) {
  bench::Random random{1};
  for (int made = 0; made < count; ++made) {
    spawn(Creature{.kind = random.below(Creature::kinds),
                   .position = {.x = random.unit(), .y = random.unit() * 10, .z = random.unit()},
                   .sprite = {.time = random.unit(), .rate = 8, .frame = 0, .frames = 8, .texture = 0, .tint = 0}});
  }
}

/// The frame, for a side that runs systems one by one: `each` gets a function that takes the system's components.
void each_system(auto each) {
  each([](Velocity& velocity, const Body& body) { systems::accelerate(velocity, body, sixtieth); });
  each([](Velocity& velocity, const Body& body) { systems::drag(velocity, body, sixtieth); });
  each([](Position& position, const Velocity& velocity) { systems::move(position, velocity, sixtieth); });
  each([](Position& position, Velocity& velocity, const Body& body) { systems::bounce(position, velocity, body); });
  each([](Health& health, Poison& dose) { systems::poison(health, dose, sixtieth); });
  each([](Health& health) { systems::regenerate(health, sixtieth); });
  each([](Sprite& sprite) { systems::animate(sprite, sixtieth); });
}

/// Sums that every system has a part in.
struct Totals {
  double x = 0, y = 0, z = 0, hp = 0, frames = 0;

  void add(const Position& position) { x += position.x, y += position.y, z += position.z; }
  void add(const Health& health) { hp += health.hp; }
  void add(const Sprite& sprite) { frames += sprite.frame; }
  [[nodiscard]] bench::Checksum checksum() const { return {x, y, z, hp, frames}; }
};

/// `each` is as for `each_system`.
bench::Checksum sum_up(auto each) {
  Totals totals;
  each([&](const Position& position) { totals.add(position); });
  each([&](const Health& health) { totals.add(health); });
  each([&](const Sprite& sprite) { totals.add(sprite); });
  return totals.checksum();
}

}  // namespace frame
