#include <starter/world.hpp>

#include <cstdio>

int main() {
  using namespace starter;

  World world;
  world.spawn(Position{}, Velocity{.x = 3, .y = 4});
  world.spawn(Position{}, Velocity{.x = 3, .y = 4}, Frozen{});

  for (int frame = 0; frame < 60; ++frame) world.tick(1.0f / 60);

  world.each([](swath::Entity entity, const Position& position) {
    std::printf("entity %u is at (%.1f, %.1f)\n", entity.index(), position.x, position.y);
  });
}
