#pragma once

#include <land/world.hpp>

namespace land::systems {

inline void age(House& house, const swath::Time& time) { house.age += time.dt; }
inline void count_births(Census& census) { ++census.births; }
inline void count_edits(Census& census) { ++census.edits; }

inline void count_losses(const House& house, Census& census) {
  ++census.losses;
  census.rooms_lost += house.rooms;
}

}  // namespace land::systems
