#pragma once

#include <city/world.hpp>
#include <swath/stream.hpp>

namespace city {

/// Runs the town in a window until that is closed. Returns at once where there is no display.
void show(World& world, swath::Streamer& streamer, swath::Entity player);

}  // namespace city
