// Every example gives one hash, however its work is shared.
#include <gtest/gtest.h>

#include <changes/world.hpp>
#include <cstdint>
#include <family/world.hpp>
#include <frame/world.hpp>
#include <hunt/world.hpp>
#include <particles/world.hpp>
#include <vector>

#include "../../examples/city/populate.hpp"
#include "../../schema/swarm/rules.hpp"
#include "../executors.hpp"

namespace {

using swath::Entity;

/// `play(world, random)` fills a world and ticks it.
template <class World>
void expect_one_hash(auto play) {
  const auto hash_with = [&](swath::Options options) {
    options.least_shared_microseconds = 0;
    World world(options);
    swath::Random random(5);
    play(world, random);
    return world.hash();
  };
  executors::OneAfterAnother one_after_another;
  executors::ThreadEach thread_each;
  const std::uint64_t expected = hash_with({});
  for (const unsigned threads : {2U, 3U, 8U}) {
    SCOPED_TRACE(testing::Message() << threads << " threads");
    EXPECT_EQ(hash_with({.threads = threads}), expected);
    EXPECT_EQ(hash_with({.threads = threads, .executor = &one_after_another}), expected);
    EXPECT_EQ(hash_with({.threads = threads, .executor = &thread_each}), expected);
  }
  EXPECT_EQ(hash_with({.plain = true}), expected);
  EXPECT_GT(one_after_another.jobs, 0);
}

void tick(auto& world, int ticks, float dt) {
  for (int done = 0; done < ticks; ++done) world.tick(dt);
}

float within(swath::Random& random, float span) { return (random.unit() - 0.5F) * span; }

TEST(OneHash, Swarm) {
  using namespace swarm;
  expect_one_hash<World>([](World& world, swath::Random& random) {
    const auto somewhere = [&] { return Position{within(random, 500), within(random, 500)}; };
    for (int made = 0; made < 300; ++made) world.spawn(somewhere(), Velocity{90, 0}, enemy_body, Health{1});
    for (int made = 0; made < 30; ++made) world.spawn(somewhere(), turret_body, Turret{});
    // Wider than a cell, so the grid keeps them in its tree.
    for (int made = 0; made < 140; ++made)
      world.spawn(Position{2000, within(random, 900)}, Collider{40, Layer::turret});
    tick(world, 3, 0.03F);
    EXPECT_GT(world.resource<Score>().kills, 0U);
  });
}

TEST(OneHash, City) {
  using namespace city;
  expect_one_hash<World>([](World& world, swath::Random& random) {
    populate(world, 800);
    Entity player;
    world.each<swath::With<Player>>([&](Entity found) { player = found; });
    world.profile<Pedestrian>() = {.dormant = 30, .unloaded = 80};
    tick(world, 3, 0.5F);
    world.set(player, Position{90, 90});
    tick(world, 2, 0.5F);
    for (int made = 0; made < 6; ++made) world.spawn(Player{}, Position{within(random, 99), 0}, Velocity{});
    tick(world, 3, 0.5F);
    EXPECT_GT(world.count_in(swath::State::dormant), 0U);
    EXPECT_GT(world.count_in(swath::State::unloaded), 0U);
  });
}

TEST(OneHash, Hunt) {
  using namespace hunt;
  expect_one_hash<World>([](World& world, swath::Random& /*random*/) {
    world.resource<Arena>() = {.predators = 200, .prey = 400, .side = 3};
    tick(world, 8, 1);
    EXPECT_GT(world.resource<Score>().catches, 0U);
  });
}

TEST(OneHash, Particles) {
  using namespace particles;
  expect_one_hash<World>([](World& world, swath::Random& random) {
    auto& [first, second] = world.resource<Galaxies>().cores;
    first = {.position = {-2, 0, 0}, .velocity = {0, 1, 0}, .mass = 3};
    second = {.position = {2, 0, 1}, .velocity = {0, -1, 0}, .mass = 2};
    for (int made = 0; made < 700; ++made) {
      world.spawn(Position{{within(random, 8), within(random, 8), within(random, 1)}}, Velocity{}, Light{});
    }
    tick(world, 4, 0.02F);
  });
}

TEST(OneHash, Frame) {
  using namespace frame;
  expect_one_hash<World>([](World& world, swath::Random& random) {
    for (int made = 0; made < 700; ++made) {
      const Entity entity = world.spawn(Position{0, random.unit(), 0}, Velocity{within(random, 3), 0, 0},
                                        Body{0, -9.8F, 0, 0.1F, 0.5F, 1}, Health{50, 100, 1});
      if (made % 2 == 0) world.set(entity, Poison{5, random.unit()});
      if (made % 3 == 0) world.set(entity, Sprite{random.unit(), 8, 0, 8, 0, 0});
    }
    tick(world, 4, 0.2F);
  });
}

TEST(OneHash, Family) {
  using namespace family;
  expect_one_hash<World>([](World& world, swath::Random& random) {
    std::vector<Entity> nodes;
    while (nodes.size() < 700) {
      const Entity node = world.spawn(Local{.x = random.unit(), .c = 0.6F, .s = 0.8F}, Global{});
      if (nodes.size() >= 200) world.relate<ChildOf>(node, nodes[random.below(nodes.size())]);
      nodes.push_back(node);
    }
    tick(world, 3, 0.1F);
  });
}

TEST(OneHash, Changes) {
  using namespace changes;
  expect_one_hash<World>([](World& world, swath::Random& random) {
    const std::vector<Entity> units = world.spawn_many(700, Health{10, 10}, Bar{});
    for (int round = 0; round < 3; ++round) {
      for (int hit = 0; hit < 100; ++hit) world.set(units[random.below(units.size())], Health{random.unit(), 10});
      world.tick(1);
    }
  });
}

}  // namespace
