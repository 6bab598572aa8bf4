#pragma once

#include <family/world.hpp>

namespace family::systems {

inline void drift(Global& root, const swath::Time& time) { root.x += time.dt; }

inline void propagate(Global& global, const Local& local, const Global& parent) {
  global = {.x = parent.x + parent.c * local.x - parent.s * local.y,
            .y = parent.y + parent.s * local.x + parent.c * local.y,
            .c = parent.c * local.c - parent.s * local.s,
            .s = parent.s * local.c + parent.c * local.s};
}

}  // namespace family::systems
