#pragma once

#include <cmath>
#include <cstdint>
#include <hunt/world.hpp>
#include <optional>

namespace hunt {

inline constexpr float speed = 0.1F;
inline constexpr float reach = 0.5F;
inline constexpr Velocity first_velocity{.x = 0.05F, .y = 0.05F};

Position anywhere(const Arena& arena, auto& random) {
  return {.x = random.unit() * arena.side, .y = random.unit() * arena.side};
}

namespace systems {

inline void populate(const Arena& arena, Herd& herd, swath::Random& random, Commands& commands) {
  for (std::uint32_t count = 0; count < arena.predators; ++count) {
    commands.spawn(anywhere(arena, random), first_velocity, Predator{});
  }
  for (std::uint32_t place = 0; place < arena.prey; ++place) {
    herd.members.push_back(commands.spawn(anywhere(arena, random), Prey{place}));
  }
}

inline void move(Position& position, const Velocity& velocity, const swath::Time& time) {
  position.x += velocity.x * time.dt;
  position.y += velocity.y * time.dt;
}

inline void acquire(swath::Entity predator, const Herd& herd, swath::Random& random, Commands& commands) {
  if (herd.members.empty()) return;
  const auto size = static_cast<std::uint32_t>(herd.members.size());
  commands.relate(predator, herd.members[random.below(size)], Hunting{});
}

inline void pursue(Hunting& hunting, Velocity& velocity, const Position& own, const Position& prey) {
  const float dx = prey.x - own.x;
  const float dy = prey.y - own.y;
  hunting.distance = std::sqrt(dx * dx + dy * dy);
  ++hunting.ticks;
  const float scale = hunting.distance > 1e-4F ? speed / hunting.distance : 0;
  velocity = {.x = dx * scale, .y = dy * scale};
}

inline void alert(swath::Pairs<Hunting> hunters, Score& score) { score.alerts += hunters.size(); }

/// Despawning the prey releases all its hunters. A newborn takes its place in the herd.
inline void seize(const Hunting& hunting, swath::Entity victim, const swath::Lookup<Prey>& prey, const Arena& arena,
                  Herd& herd, Score& score, swath::Random& random, Commands& commands) {
  if (hunting.distance > reach) return;
  const std::optional<Prey> caught = prey.get(victim);
  if (!caught || herd.members[caught->place] != victim) return;  // another hunter was first
  commands.despawn(victim);
  herd.members[caught->place] = commands.spawn(anywhere(arena, random), *caught);
  ++score.catches;
}

inline void tally(Score& score) { ++score.hunts_ended; }

}  // namespace systems
}  // namespace hunt
