// World's calls on entities and components, made directly.
#include <set>
#include <type_traits>
#include <unordered_set>

#include "kinds_fixture.hpp"

namespace kinds {
namespace {

using Handles = Fixture;
using Calls = Fixture;
using Each = Fixture;

static_assert(sizeof(Entity) == 8);
static_assert(std::is_same_v<decltype(std::declval<World&>().get<Health>({})), const std::optional<Health>>,
              "a write through get() would be lost, so it must not compile");

TEST_F(Handles, AreValues) {
  const Entity first = world.spawn();
  const Entity second = world.spawn();
  EXPECT_EQ(Entity::from_bits(first.bits()), first);
  EXPECT_EQ((std::unordered_set{first, second, first, Entity{}}).size(), 3U);
  EXPECT_EQ((std::set{first, second, first, Entity{}}).size(), 3U);
  EXPECT_NE(testing::PrintToString(first), testing::PrintToString(second));
  EXPECT_EQ(testing::PrintToString(Entity{}), "null");
}

TEST_F(Handles, ThatAreStaleNullOrMadeUpAreHarmless) {
  const Entity stale = world.spawn(Health{}, Stunned{});
  world.despawn(stale);
  const Entity heir = world.spawn(Health{}, Stunned{});
  const Entity vacant = world.spawn();
  world.despawn(vacant);
  world.relate<ChildOf>(world.spawn(), heir);
  world.despawn(world.spawn());
  const auto never = [](const auto&) { ADD_FAILURE() << "called back for a dead entity"; };

  const Entity unborn = Entity::from_bits(vacant.bits() + (2ULL << 32));
  for (const Entity bad : {stale, vacant, unborn, Entity{}, Entity::from_bits(~0ULL), Entity::from_bits(1)}) {
    SCOPED_TRACE(bad);
    EXPECT_FALSE(world.alive(bad) || world.has<Health>(bad) || world.has<Stunned>(bad));
    EXPECT_FALSE(world.get<Health>(bad) || world.get<Stunned>(bad));
    EXPECT_FALSE(world.set(bad, Health{1}) || world.set(bad, Stunned{1}));
    EXPECT_FALSE(world.remove<Health>(bad) || world.remove<Stunned>(bad) || world.despawn(bad));
    EXPECT_FALSE(world.modify<Health>(bad, never) || world.read<Stunned>(bad, never));
    EXPECT_FALSE(world.relate<ChildOf>(bad, heir) || world.relate<ChildOf>(heir, bad));
    EXPECT_FALSE(world.unrelate<ChildOf>(bad, heir) || world.related<ChildOf>(heir, bad));
    EXPECT_TRUE(world.targets<ChildOf>(bad).empty() && world.sources<ChildOf>(bad).empty());
    EXPECT_EQ(world.clone(bad), Entity{});
  }
  EXPECT_EQ(world.size(), 2U);
  EXPECT_EQ(get<Health>(heir).hp, 100);
}

TEST_F(Handles, StayDeadAfterClearAndShrink) {
  const Entities old = world.spawn_many(100, Position{});
  world.clear();
  world.spawn_many(100, Position{});
  world.clear();
  world.shrink();
  world.spawn_many(200, Position{});
  EXPECT_EQ(std::ranges::count_if(old, [&](Entity entity) { return world.alive(entity); }), 0);
}

TEST_F(Handles, StayDeadHoweverOftenTheirSlotIsReused) {
  const Entity first = world.spawn();
  world.despawn(first);
  for (int reuse = 0; reuse < 70'000; ++reuse) {
    const Entity next = world.spawn();
    ASSERT_FALSE(world.alive(first));
    world.despawn(next);
  }
}

TEST_F(Handles, OutnumberTwentyBits) {
  constexpr std::size_t count = (1U << 20) + 100;
  const Entities entities = world.spawn_many(count, Health{});
  world.set(entities.back(), Health{1});
  world.despawn(entities.front());
  EXPECT_EQ(world.size(), count - 1);
  EXPECT_EQ(get<Health>(entities.back()).hp, 1);
  EXPECT_EQ(get<Health>(entities[99]).hp, 100);
}

TEST_F(Calls, AnEntityNeedsNoComponents) {
  const Entity entity = world.spawn();
  EXPECT_TRUE(world.set(entity, Position{}));
  EXPECT_TRUE(world.remove<Position>(entity));
  EXPECT_TRUE(world.alive(entity));
  EXPECT_TRUE(world.alive(world.clone(entity)));
  EXPECT_TRUE(world.despawn(entity));
  EXPECT_FALSE(world.despawn(entity));
  EXPECT_EQ(world.size(), 1U);
}

TEST_F(Calls, SetAddsOrReplacesAndRemoveSaysWhetherItDid) {
  const Entity entity = world.spawn(Position{1, 2});
  EXPECT_FALSE(world.remove<Health>(entity) || world.remove<Stunned>(entity) || world.remove<Selected>(entity));
  for (const int n : {1, 2}) {
    EXPECT_TRUE(world.set(entity, Health{n}) && world.set(entity, Stunned{n}) && world.set(entity, Selected{}));
    EXPECT_EQ(get<Health>(entity).hp + get<Stunned>(entity).left, 2 * n);
  }
  EXPECT_TRUE(world.remove<Health>(entity) && world.remove<Stunned>(entity) && world.remove<Selected>(entity));
  EXPECT_FALSE(world.has<Health>(entity) || world.has<Stunned>(entity) || world.has<Selected>(entity));
  EXPECT_EQ(get<Position>(entity).y, 2);
}

TEST_F(Calls, ModifyAndReadCallBackOnlyIfTheComponentIsThere) {
  const Entity entity = world.spawn(Health{}, Stunned{4});
  int seen = 0;
  EXPECT_TRUE(world.modify<Health>(entity, [](Health& health) { health.hp = 30; }));
  EXPECT_TRUE(world.modify<Stunned>(entity, [](Stunned& stunned) { ++stunned.left; }));
  EXPECT_TRUE(world.read<Health>(entity, [&](const Health& health) { seen += health.hp; }));
  EXPECT_TRUE(world.read<Stunned>(entity, [&](const Stunned& stunned) { seen += stunned.left; }));
  EXPECT_FALSE(world.modify<Position>(entity, [&](Position&) { seen = 0; }));
  EXPECT_FALSE(world.read<Position>(entity, [&](const Position&) { seen = 0; }));
  EXPECT_EQ(seen, 35);
}

TEST_F(Calls, ArgumentOrderAndSparseComponentsMakeNoNewTable) {
  const Entity entity = world.spawn(Position{}, Health{});
  const auto tables = world.stats().tables;
  world.spawn(Health{}, Stunned{}, Position{});
  world.set(entity, Selected{});
  EXPECT_EQ(world.stats().tables, tables);
  world.set(entity, Frozen{});
  EXPECT_EQ(world.stats().tables, tables + 1);
  EXPECT_EQ(world.stats().entities, 2U);
}

TEST_F(Calls, SpawnManyGivesEachEntityItsOwnCopy) {
  EXPECT_TRUE(world.spawn_many(0, Position{}).empty());
  Brain brain;
  brain.motto = "a motto too long to be stored inside the string";
  const Entities entities = world.spawn_many(crowd, brain, Stunned{3}, Selected{});
  EXPECT_EQ(std::set(entities.begin(), entities.end()).size(), entities.size());
  EXPECT_EQ(get<Brain>(entities.front()).motto, brain.motto);
  EXPECT_EQ(get<Brain>(entities.back()).motto, brain.motto);
  EXPECT_EQ((world.count<Brain, Stunned, Selected>()), entities.size());
}

TEST_F(Calls, CloneCopiesAllButTransientComponentsAndIncomingPairs) {
  const Entity parent = world.spawn();
  const Entity original = world.spawn(Health{7}, Frozen{}, Stunned{2}, Selected{}, Cache{1}, Rigid{});
  world.relate<ChildOf>(original, parent);
  world.relate<ChildOf>(world.spawn(), original);
  const Entity copy = world.clone(original);
  world.set(original, Health{8});
  EXPECT_EQ(get<Health>(copy).hp, 7);
  EXPECT_EQ(get<Stunned>(copy).left, 2);
  EXPECT_TRUE(world.has<Frozen>(copy) && world.has<Selected>(copy));
  EXPECT_FALSE(world.has<Cache>(copy) || world.has<Rigid>(copy));
  EXPECT_TRUE(world.related<ChildOf>(copy, parent));
  EXPECT_TRUE(world.sources<ChildOf>(copy).empty());
}

TEST_F(Calls, ShrinkReturnsMemoryAndKeepsValues) {
  const Entities entities = world.spawn_many(20'000, Scalars{}, Stunned{6});
  const auto full = world.memory_usage();
  EXPECT_GT(full, 20'000 * 40U);
  for (std::size_t i = 1; i < entities.size(); ++i) world.despawn(entities[i]);
  world.shrink();
  EXPECT_LT(world.memory_usage(), full / 2);
  EXPECT_EQ(get<Stunned>(entities[0]).left, 6);
}

TEST_F(Calls, AnEntityCostsAtMost24BytesBeyondItsFields) {
  constexpr std::size_t count = 100'000;
  for (std::size_t i = 0; i < count; ++i) world.spawn(Position{}, Velocity{});
  EXPECT_LE(world.memory_usage(), count * (sizeof(Position) + sizeof(Velocity) + 24));
}

TEST_F(Calls, AMovedWorldRunsOn) {
  const Entity bird = world.spawn(Place{}, Motion{});
  world.tick(1);
  const float height = get<Place>(bird).at.y;
  World moved = std::move(world);
  moved.tick(1);
  world = std::move(moved);
  EXPECT_NE(get<Place>(bird).at.y, height);
  EXPECT_EQ(world.time().tick, 2U);
}

TEST_F(Calls, WorldsShareNothing) {
  World other;
  const Entity entity = world.spawn(Health{});
  world.resource<Score>().points = 9;
  world.modify<Health>(entity, [&](Health&) {
    EXPECT_TRUE(other.modify<Health>(other.spawn(Health{}), [](Health& health) { health.hp = 1; }));
    other.tick(1);
  });
  EXPECT_EQ(get<Health>(entity).hp, 100);
  EXPECT_EQ(other.resource<Score>().points, 3U);
  EXPECT_EQ(world.time().tick, 0U);
}

/// Entity `i` has `Health{i}`, and by its remainders a mix of the other kinds of storage.
Entities spawn_mixture(World& world) {
  return tabulate(crowd, [&](int i) {
    const Entity entity = world.spawn(Health{i, 0});
    if (i % 2 == 0) world.set(entity, Position{});
    if (i % 3 == 0) world.set(entity, Stunned{i});
    if (i % 5 == 0) world.set(entity, Frozen{});
    if (i % 7 == 0) world.set(entity, Selected{});
    return entity;
  });
}

TEST_F(Each, WritesThroughReferencesOnly) {
  const Entities entities = spawn_mixture(world);
  world.each([](Health& health, const Stunned& stunned) { health.armour = stunned.left; });
  world.each([](Stunned& stunned, Health health) { stunned.left += ++health.armour; });
  EXPECT_EQ(mapped(entities, [&](Entity e) { return get<Health>(e).armour; }),
            tabulate(crowd, [](int i) { return i % 3 == 0 ? i : 0; }));
  EXPECT_EQ(get<Stunned>(entities[999]).left, 1999);
}

TEST_F(Each, PassesTheEntityAnywhereOrAlone) {
  const Entities entities = spawn_mixture(world);
  Entities seen(entities.size());
  world.each([&](const Health& health, Entity entity) { seen.at(static_cast<std::size_t>(health.hp)) = entity; });
  EXPECT_EQ(seen, entities);

  const Entity bare = world.spawn();
  seen.clear();
  world.each([&](Entity entity) { seen.push_back(entity); });
  EXPECT_EQ(seen.size(), world.size());
  EXPECT_EQ(std::ranges::count(seen, bare), 1);
}

TEST_F(Each, PassesNullForAbsentOptionals) {
  const Entities entities = spawn_mixture(world);
  world.each([](Health& health, const Position* position, const Frozen* frozen, Stunned* stunned) {
    health.armour = (position != nullptr ? 1 : 0) + (frozen != nullptr ? 2 : 0);
    if (stunned != nullptr) stunned->left = -health.hp;
  });
  world.each([](const Health& health, Position* position) {
    if (position != nullptr) position->x = static_cast<float>(health.hp);
  });
  EXPECT_EQ(mapped(entities, [&](Entity e) { return get<Health>(e).armour; }),
            tabulate(crowd, [](int i) { return (i % 2 == 0 ? 1 : 0) + (i % 5 == 0 ? 2 : 0); }));
  EXPECT_EQ(get<Stunned>(entities[999]).left, -999);
  EXPECT_EQ(get<Position>(entities[998]).x, 998);
  EXPECT_FALSE(world.has<Position>(entities[999]) || world.has<Stunned>(entities[998]));
}

TEST_F(Each, FiltersOnTableAndSparseComponents) {
  spawn_mixture(world);
  Numbers expected;
  for (int i = 0; i < crowd; i += 6) {
    if (i % 5 != 0 && i % 7 != 0) expected.push_back(i);
  }
  Numbers seen;
  world.each<swath::With<Position, Stunned>, swath::Without<Frozen, Selected>>(
      [&](const Health& health) { seen.push_back(health.hp); });
  EXPECT_EQ(sorted(seen), expected);
  EXPECT_EQ((world.count<Position, Frozen>()), 110U);
  EXPECT_EQ((world.count<Stunned, Selected, Position>()), 27U);
  EXPECT_EQ(world.count<Velocity>(), 0U);
}

TEST_F(Each, FindsTablesMadeSinceItLastRan) {
  const auto total = [&] {
    int sum = 0;
    world.each([&](const Health& health) { sum += health.hp; });
    return sum;
  };
  EXPECT_EQ(total(), 0);
  world.spawn(Health{1});
  EXPECT_EQ(total(), 1);
  world.clear();
  world.shrink();
  world.spawn(Health{2}, Frozen{});
  EXPECT_EQ(total(), 2);
}

}  // namespace
}  // namespace kinds
