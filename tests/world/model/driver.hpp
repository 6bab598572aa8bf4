// Carries out operations on a real world, and reads it back in the model's terms.
#pragma once

#include <sandbox/world.hpp>

#include "operation.hpp"

namespace sandbox {

/// Each returns what the call did, and fills in `spawned`.
bool perform(World& world, Operation& operation);
bool perform(Commands& commands, Operation& operation);

/// An entity's component, as no visit or one.
Visits get(const World& world, Kind kind, Entity entity);
Visits targets(const World& world, Kind kind, Entity source);
Visits sources(const World& world, Kind kind, Entity target);

/// What `each` or `each_pair` finds.
Visits all(World& world, Kind kind);
std::size_t count(World& world, Kind kind);

}  // namespace sandbox
