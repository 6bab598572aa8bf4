// A system that searches and looks up what it finds, in a world large enough for those lookups to be served by a copy.
#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "../../schema/swarm/rules.hpp"
#include "../executors.hpp"

namespace swarm {
namespace {

using swath::Entity;

TEST(Lookups, OfNeighboursSeeTheValuesFromBeforeTheSystemAndOnlyThoseThatExist) {
  constexpr float dt = 0.02F;
  executors::ThreadEach executor;
  World world{{.threads = 3, .executor = &executor, .least_shared_microseconds = 0}};
  swath::Random random(1);
  std::vector<Entity> enemies;
  const auto spawn_up_to = [&](std::size_t count) {
    while (world.size() < count) {
      enemies.push_back(world.spawn(Position{random.unit() * 2000, random.unit() * 2000},
                                    Velocity{random.unit() * 90, random.unit() * 90}, enemy_body, Health{}));
    }
  };
  for (const std::size_t count : {5000U, 5000U, 900U}) {
    spawn_up_to(count);
    while (world.size() > count) world.despawn(enemies[random.below(enemies.size())]);
    for (int change = 0; change < 200; ++change) {
      world.despawn(enemies[random.below(enemies.size())]);
      world.remove<Velocity>(enemies[random.below(enemies.size())]);
    }
    std::map<Entity, Velocity> before;
    world.each([&](Entity entity, const Velocity& velocity) { before[entity] = velocity; });
    world.tick(dt);

    std::size_t wrong = 0;
    world.each([&](Entity self, const Position& position, const Velocity& velocity) {
      Flocking flocking(position);
      world.spatial<Nearby>().within(position, sight, [&](const Nearby::Hit& hit) {
        if (hit.entity == self || !before.contains(hit.entity)) return;
        flocking.see({hit.position.x, hit.position.y}, before.at(hit.entity));
      });
      const Velocity expected = flocking.steer(before.at(self), dt);
      wrong += velocity.x != expected.x || velocity.y != expected.y;
    });
    EXPECT_EQ(wrong, 0U);
  }
}

}  // namespace
}  // namespace swarm
