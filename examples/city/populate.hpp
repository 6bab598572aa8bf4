// Builds the town.
#pragma once

#include <array>
#include <cmath>

#include "../../schema/city/systems.hpp"

namespace city {

/// Somewhere on a street, and going along it.
inline std::pair<Position, Route> set_out(swath::Random& random, int blocks, float lane, float speed) {
  constexpr std::array<glm::vec2, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const auto street = [&] { return static_cast<float>(random.below(2 * blocks + 1) - blocks) * block; };
  const Route route{
      .heading = headings[random.below(4U)], .corner = {street(), street()}, .lane = lane, .speed = speed};
  const glm::vec2 at = route.corner - route.heading * (random.unit() * block) + right_of(route.heading) * lane;
  return {{at.x, at.y}, route};
}

/// Nine to a block.
inline void build_houses(World& world, swath::Random& random, int blocks) {
  constexpr float plot = 24;
  const auto middle = [](int index) {
    return std::floor(static_cast<float>(index) / 3) * block + block / 2 +
           static_cast<float>((index % 3 + 3) % 3 - 1) * plot;
  };
  for (int row = -3 * blocks; row < 3 * blocks; ++row) {
    for (int column = -3 * blocks; column < 3 * blocks; ++column) {
      const Building house{
          .half_width = 5 + 5 * random.unit(), .half_depth = 5 + 5 * random.unit(), .lit = random.unit()};
      world.spawn(Position{middle(column), middle(row)}, house);
    }
  }
}

/// The town grows with its people, so that the player's surroundings stay the same.
inline void populate(World& world, int pedestrians) {
  constexpr float square_metres_each = 57;
  constexpr int pedestrians_per_vehicle = 25;
  const int blocks =
      static_cast<int>(std::ceil(std::sqrt(static_cast<float>(pedestrians) * square_metres_each) / 2 / block));
  world.resource<Town>().half_side = static_cast<float>(blocks) * block;

  swath::Random random(1);
  for (int made = 0; made < pedestrians; ++made) {
    const auto [position, route] = set_out(random, blocks, 7 + 4 * random.unit(), 1 + random.unit());
    world.spawn(position, route, Velocity{}, Pedestrian{.stride = random.unit()});
  }
  for (int made = 0; made < pedestrians / pedestrians_per_vehicle; ++made) {
    const auto [position, route] = set_out(random, blocks, 2.5F, 9 + 6 * random.unit());
    const swath::Entity vehicle = world.spawn(position, route, Velocity{}, Vehicle{});
    world.relate<Riding>(world.spawn(position, Pedestrian{}), vehicle);
  }
  build_houses(world, random, blocks);
  world.spawn(Player{}, Position{}, Velocity{});
}

}  // namespace city
