#pragma once

#include <landscape/world.hpp>

namespace landscape::systems {

inline void weather(Wear& wear, const swath::Time& time) { wear.age += time.dt; }

}  // namespace landscape::systems
