// When an index is current, and what keeping it so may cost.
#include <thread>

#include "../executors.hpp"
#include "../world/allocations.hpp"
#include "kinds.hpp"

namespace places {
namespace {

template <class Kind>
class Upkeep : public WithIndex<Kind> {
 protected:
  Entities add_field(int count) {
    Entities field;
    for (int at = 0; at < count; ++at) field.push_back(this->add_round({at % 50 * 4.0, std::floor(at / 50.0) * 4}, 1));
    return field;
  }
};
TYPED_TEST_SUITE(Upkeep, AllKinds);

TYPED_TEST(Upkeep, ASlotReusedFarAwayLeavesNothingBehind) {
  this->add_field(500);
  const Entity first = this->add({{-50, -50}});
  ASSERT_EQ(this->index.within({-50, -50}, 1), Entities{first});
  this->world.despawn(first);
  const Entity second = this->add({{1e9, 1e9}});
  ASSERT_EQ(second.index(), first.index());
  EXPECT_EQ(this->index.within({-50, -50}, 1), Entities{});
  EXPECT_EQ(this->index.within({1e9, 1e9}, 1), Entities{second});
}

TYPED_TEST(Upkeep, FollowsARestore) {
  const Entities field = this->add_field(500);
  const swath::Snapshot saved = this->world.snapshot();
  this->world.despawn(field[0]);
  const Entity later = this->add({{-50, -50}});
  ASSERT_EQ(this->index.within({-50, -50}, 1), Entities{later});
  this->world.restore(saved);
  EXPECT_EQ(this->index.within({-50, -50}, 1), Entities{});
  EXPECT_EQ(this->index.within({0, 0}, 1), Entities{field[0]});
}

TYPED_TEST(Upkeep, AReferenceSurvivesMovingClearingAndShrinkingTheWorld) {
  this->add_field(5000);
  const std::size_t full = this->index.memory_usage();
  EXPECT_GT(this->world.memory_usage(), full);
  World moved = std::move(this->world);
  EXPECT_EQ(&moved.spatial<typename TypeParam::Index>(), &this->index);
  moved.clear();
  moved.shrink();
  EXPECT_LT(this->index.memory_usage(), full / 10);
  const Entity entity = moved.spawn();
  TypeParam::put(moved, entity, {});
  EXPECT_EQ(this->index.within({0, 0}, 1000), Entities{entity});
}

TYPED_TEST(Upkeep, ACallbackMayChangeTheWorldAndSearchAgain) {
  const Entities field = this->add_field(1500);
  Entities seen;
  this->index.within({0, 0}, 1000, [&](Entity entity) {
    seen.push_back(entity);
    this->world.despawn(entity);
    this->add({{-9, -9}});
    EXPECT_EQ(this->index.size(), field.size());
  });
  EXPECT_EQ(sorted(seen), field);
  EXPECT_EQ(this->index.within({-9, -9}, 0).size(), field.size());
}

TYPED_TEST(Upkeep, SteadyTicksAndSearchesAllocateNothing) {
  const Entities field = this->add_field(2000);
  std::size_t found = 0;
  const auto count = [&](auto...) { ++found; };
  const auto play = [&](std::size_t stride) {
    for (int tick = 0; tick < 8; ++tick) {
      const float step = tick < 4 ? 3.0F : -3.0F;
      for (std::size_t at = 0; at < field.size(); at += stride) this->world.set(field[at], Drift{.x = step});
      this->world.tick(1);
      this->index.within({50, 50}, 40, count);
      this->index.where([](Entity) { return true; }).nearest({50, 50}, 200, count);
      found += this->index.raycast({-9, 0}, {1, 1}, 100).has_value();
    }
    this->index.pairs(2, count);
  };
  for (const std::size_t stride : {50U, 1U}) {
    for (int warm_up = 0; warm_up < 3; ++warm_up) play(stride);
    const std::size_t before = probe::allocations();
    play(stride);
    EXPECT_EQ(probe::allocations(), before);
  }
  EXPECT_GT(found, 0U);
}

TYPED_TEST(Upkeep, ManyThreadsMaySearchAStaleIndex) {
  const Entities field = this->add_field(3000);
  std::array<Entities, 4> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (Entities& result : results) threads.emplace_back([&] { result = this->index.within({0, 0}, 1000); });
  }
  for (const Entities& result : results) EXPECT_EQ(sorted(result), field);
}

TYPED_TEST(Upkeep, ThreadsNeverChangeTheOrderOfResults) {
  const auto results_on = [](unsigned threads) {
    World world{{.threads = threads, .least_shared_microseconds = 0}};
    swath::Random random(2);
    const auto coordinate = [&] { return std::floor(random.unit() * 300.0) - 100; };
    std::vector<Entities> results;
    for (int round = 0; round < 3; ++round) {
      for (int made = 0; made < 1500; ++made) {
        const double size = made % 4 == 0 ? 20 : 1;
        TypeParam::put(world, world.spawn(), {{coordinate(), coordinate(), coordinate()}, size, {size, size}});
      }
      const auto& index = world.spatial<typename TypeParam::Index>();
      results.push_back(index.within(Vec{}, 150));
      for (const Entity entity : index.within(Vec{}, 60)) world.despawn(entity);
    }
    return results;
  };
  const std::vector<Entities> expected = results_on(1);
  for (const unsigned threads : {2U, 3U, 8U}) EXPECT_TRUE(results_on(threads) == expected) << threads << " threads";
}

TEST(UpkeepOfDots, OnlyATickSharesItOnTheGamesOwnExecutor) {
  executors::OneAfterAnother executor;
  World world{{.threads = 2, .executor = &executor, .least_shared_microseconds = 0}};
  world.spawn_many(1000, Flat{});
  EXPECT_EQ(world.spatial<Dots>().size(), 1000U);
  EXPECT_EQ(executor.jobs, 0);
  world.spawn_many(1000, Flat{});
  world.tick(1);
  const int with_rebuild = std::exchange(executor.jobs, 0);
  world.tick(1);
  EXPECT_GT(with_rebuild, executor.jobs);
}

TEST(UpkeepOfDots, ASystemSeesTheIndexAsItWasBeforeItStarted) {
  World world;
  world.spawn_many(700, Flat{}, Census{});
  world.tick(1);
  std::size_t right = 0;
  world.each([&](const Census& census) { right += census.before == 700 && census.after == 700; });
  EXPECT_EQ(right, 700U);
  EXPECT_EQ(world.spatial<Dots>().within({100, 0}, 0).size(), 700U);
}

TEST(UpkeepOfDots, ASearchInsideAnEachDoesNotDependOnEarlierSearches) {
  const auto count_midway = [](bool search_first) {
    World world;
    const Entities entities = world.spawn_many(1000, Flat{});
    const Dots& dots = world.spatial<Dots>();
    std::size_t count = search_first ? dots.size() : 0;
    world.each([&](Entity entity, Flat& flat) {
      if (entity == entities[80]) count = dots.within({50, 0}, 0).size();
      flat.x = 50;
    });
    return count;
  };
  EXPECT_EQ(count_midway(true), count_midway(false));
}

TEST(UpkeepDeathTest, ACallbackMustNotRunASystemThatReadsItsIndex) {
  World world;
  world.spawn(Flat{});
  EXPECT_DEATH(world.spatial<Dots>().within({0, 0}, 1, [&](Entity) { world.tick(1); }), "a search's callback must not");
}

}  // namespace
}  // namespace places
