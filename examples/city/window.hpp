#pragma once

#include <city/world.hpp>

namespace city {

/// Runs the town in a window until that is closed. Returns at once where there is no display.
void show(World& world, swath::Entity player);

}  // namespace city
