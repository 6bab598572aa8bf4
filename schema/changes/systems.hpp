#pragma once

#include <changes/world.hpp>

namespace changes::systems {

inline void redraw(const Health& health, Bar& bar) {
  bar.filled = health.hp / health.max;
  ++bar.redraws;
}

}  // namespace changes::systems
