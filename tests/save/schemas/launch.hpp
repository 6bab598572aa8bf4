#pragma once

#include <launch/world.hpp>

namespace launch::systems {

inline void wander(Position& position, const swath::Time& time) { position.x += 8 * time.dt; }

inline void pay(Paid& paid, const swath::Time& time, swath::Random& random) {
  paid.seconds += time.dt;
  paid.luck += static_cast<std::uint32_t>(random.below(100));
}

inline void hurt(const Damage& damage, Health& health) { health.points -= damage.amount; }
inline void step(Tally& tally) { ++tally.steps; }
inline void ache(Tally& tally) { ++tally.hurt; }
inline void meet(Tally& tally) { ++tally.met; }
inline void mourn(const Name& name, Tally& tally) { tally.mourned += static_cast<std::uint32_t>(name.text.size()); }
inline void forget(Tally& tally) { ++tally.lost; }
inline void draw(std::span<const Damage> damage, Tally& tally) {
  tally.drawn += static_cast<std::uint32_t>(damage.size());
}

}  // namespace launch::systems
