#pragma once

#include <places/world.hpp>

namespace places::systems {

inline void drift(const Drift& drift, Flat* flat, Pose* pose, Wide* wide, Ball* ball) {
  if (flat != nullptr) flat->x += drift.x;
  if (pose != nullptr) pose->at.x += drift.x;
  if (wide != nullptr) wide->x += drift.x;
  if (ball != nullptr) ball->radius += drift.growth;
}

inline void count_and_leave(Census& census, Flat& flat, const Dots& dots) {
  census.before = static_cast<std::uint32_t>(dots.within({0, 0}, 1).size());
  flat.x += 100;
}

inline void count_again(Census& census, const Flat& flat, const Dots& dots) {
  census.after = static_cast<std::uint32_t>(dots.within(flat, 1).size());
}

/// When its fuse ends, an entity makes way for one that stands far off.
inline void burn(swath::Entity self, Fuse& fuse, Commands& commands) {
  if (--fuse.ticks > 0) return;
  commands.despawn(self);
  const swath::Entity heir = commands.spawn(Pose{.at = {150, 0, -150}}, Ball{.radius = 1}, Solid{});
  commands.set(heir, Flat{150, -150});
}

}  // namespace places::systems
