// Each kind of data: its C++ shape, its defaults, and its life inside a world.
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <type_traits>

#include "kinds_fixture.hpp"

namespace kinds {
namespace {

using foreign::Tracked;
using Data = Fixture;

static_assert(std::is_aggregate_v<Brain> && std::is_aggregate_v<Range> && std::is_empty_v<Frozen>);
static_assert(std::is_same_v<Collider, foreign::Circle>);
static_assert(std::is_same_v<decltype(Brain::seen), std::array<Entity, 4>>);
static_assert(std::is_same_v<decltype(Brain::path), std::vector<glm::vec3>>);
static_assert(std::is_same_v<decltype(Brain::motto), std::string>);

template <class T>
constexpr T lowest = std::numeric_limits<T>::lowest();
template <class T>
constexpr T highest = std::numeric_limits<T>::max();

TEST_F(Data, ScalarsKeepTheirExtremeDefaults) {
  const auto s = get<Scalars>(world.spawn(Scalars{}));
  EXPECT_TRUE(s.on);
  EXPECT_EQ(std::tuple(s.tiny, s.narrow, s.medium, s.wide),
            std::tuple(lowest<int8_t>, lowest<int16_t>, lowest<int32_t>, lowest<int64_t>));
  EXPECT_EQ(std::tuple(s.octet, s.word, s.dword, s.qword),
            std::tuple(highest<uint8_t>, highest<uint16_t>, highest<uint32_t>, highest<uint64_t>));
  EXPECT_EQ(s.single, 1e-3F);
  EXPECT_EQ(s.precise, 0.1);
  EXPECT_EQ(s.endless, -std::numeric_limits<float>::infinity());
}

TEST_F(Data, VectorsDefaultToZeroAndQuaternionsToIdentity) {
  const auto vectors = get<Vectors>(world.spawn(Vectors{}));
  EXPECT_TRUE(vectors.flat == glm::vec2(0) && vectors.colour == glm::vec4(0));
  EXPECT_TRUE(vectors.up == glm::vec3(0, 1, 0));
  EXPECT_TRUE(vectors.turn == glm::quat(1, 0, 0, 0));
}

TEST_F(Data, CompoundFieldsTakeTheirDefaults) {
  const auto brain = get<Brain>(world.spawn(Brain{}));
  EXPECT_EQ(brain.mood, Mood::alert);
  EXPECT_EQ(brain.hears, Layer::player | Layer::wall);
  EXPECT_EQ(brain.seen[3], Entity{});
  EXPECT_TRUE(brain.path.empty());
  EXPECT_EQ(brain.motto, "say \"No\" \\ ?\?/ */\n");
  EXPECT_EQ(brain.limits.range.low, -1);
  EXPECT_EQ(brain.limits.steps[2], 3);
  EXPECT_EQ(brain.summons, Prefab::Alpha);
}

TEST_F(Data, FlagsCombineAsSets) {
  Layer layers = Layer::player | Layer::enemy;
  EXPECT_TRUE(swath::any(layers & Layer::enemy));
  EXPECT_FALSE(swath::any(layers & Layer::wall));
  EXPECT_EQ(layers ^ Layer::player, Layer::enemy);
  layers |= Layer::wall;
  layers &= ~Layer::player;
  layers ^= Layer::enemy;
  EXPECT_EQ(layers, Layer::wall);
}

TEST_F(Data, ASystemWritesSplitFieldsAndLeavesTheRest) {
  Vectors vectors;
  vectors.flat.y = 4;
  vectors.colour.w = 5;
  const Entity entity = world.spawn_many(70, Scalars{}, vectors).back();
  world.run(Phase::touch);
  const auto s = get<Scalars>(entity);
  EXPECT_EQ(std::tuple(s.on, s.tiny, s.qword, s.precise), std::tuple(false, -127, highest<uint64_t> - 1, 0.2));
  EXPECT_EQ(s.word, 65535);
  EXPECT_TRUE(get<Vectors>(entity).up == glm::vec3(0, 1, 4));
  EXPECT_TRUE(get<Vectors>(entity).turn == glm::quat(1, 5, 0, 0));
}

TEST_F(Data, ASystemWritesListsStringsAndLargeArrays) {
  const Entity entity = world.spawn_many(70, Brain{}, Terrain{}).back();
  world.run(Phase::touch);
  world.set(entity, Frozen{});
  world.run(Phase::touch);
  const auto brain = get<Brain>(entity);
  EXPECT_EQ(brain.mood, Mood::asleep);
  EXPECT_EQ(brain.seen[3], entity);
  EXPECT_EQ(brain.path.size(), 2U);
  EXPECT_EQ(brain.motto, Brain{}.motto + "!!");
  EXPECT_EQ(get<Terrain>(entity).heights.back(), 2);
}

TEST_F(Data, OneLargeComponentDoesNotPayForABlockOfThem) {
  const auto before = world.memory_usage();
  world.spawn(Terrain{});
  EXPECT_GE(world.memory_usage() - before, sizeof(Terrain));
  EXPECT_LT(world.memory_usage() - before, 16 * sizeof(Terrain));
}

TEST_F(Data, UserOwnedStructsKeepMembersThatTheSchemaOmits) {
  const Entity entity = world.spawn(Collider{2, 7}, Sprite{1, "walk"}, Weight{.density = 0.5, .mass = 3});
  world.set(entity, Frozen{});
  world.run(Phase::touch);
  EXPECT_EQ(get<Collider>(entity).radius, 4);
  EXPECT_EQ(get<Collider>(entity).group, 7);
  EXPECT_EQ(get<Sprite>(entity).frame, 5);
  EXPECT_EQ(get<Sprite>(entity).sheet, "walk");
  EXPECT_EQ(get<Weight>(entity).density, 3.5);
}

TEST_F(Data, OpaqueValuesAreCopiedAndReleased) {
  const auto texture = std::make_shared<int>(1);
  const Entity entity = world.spawn(Material{texture});
  world.clone(entity);
  EXPECT_EQ(texture.use_count(), 3);
  world.remove<Material>(entity);
  EXPECT_EQ(texture.use_count(), 2);
}

TEST_F(Data, OverAlignedPlainValuesAreAligned) {
  const Entities entities = world.spawn_many(130, Simd{}, Position{});
  world.set(entities[0], Frozen{});
  world.run(Phase::touch);
  int aligned = 0;
  world.each([&](const Simd& simd) { aligned += foreign::aligned(simd.lanes) && simd.lanes.values[3] == 1 ? 1 : 0; });
  EXPECT_EQ(aligned, 130);
}

TEST_F(Data, ResourcesStartAtTheirDefaultsAndKeepTheirAddress) {
  Score& score = world.resource<Score>();
  EXPECT_EQ(score.points, 3U);
  score.names.emplace_back("first");
  world.spawn_many(crowd, Position{});
  world.clear();
  world.shrink();
  World moved = std::move(world);
  EXPECT_EQ(&moved.resource<Score>(), &score);
  EXPECT_EQ(score.names.size(), 1U);
}

TEST_F(Data, AnExternResourceIsTheUsersObject) {
  foreign::Screen first;
  foreign::Screen second;
  world.spawn_many(3, Position{});
  world.bind(first);
  world.run(Phase::draw);
  world.bind(second);
  world.run(Phase::draw);
  EXPECT_EQ(&world.resource<Display>(), &second);
  EXPECT_EQ(first.drawn, 3);
  EXPECT_EQ(second.drawn, 3);
}

TEST_F(Data, APrefabSpawnsItsComponents) {
  const Entity wolf = world.spawn(Wolf{});
  EXPECT_EQ(get<Position>(wolf).x, 1);
  EXPECT_EQ(get<Health>(wolf).hp, 40);
  EXPECT_TRUE(world.has<Selected>(wolf));
  EXPECT_FALSE(world.has<Stunned>(wolf));
}

TEST_F(Data, ExtendsMergesFieldByField) {
  const Entity alpha = world.spawn(Alpha{});
  EXPECT_EQ(get<Health>(alpha).hp, 90);
  EXPECT_EQ(get<Health>(alpha).armour, 7);
  EXPECT_EQ(get<Position>(alpha).x, 1);
  EXPECT_EQ(get<Stunned>(alpha).left, 2);
}

TEST_F(Data, AValuePassedWithAPrefabReplacesTheWholeComponent) {
  Entities packs{world.spawn(Alpha{}, Health{.hp = 1}, Frozen{}), world.spawn(Prefab::Alpha, Health{.hp = 1}, Frozen{}),
                 world.spawn_many(2, Alpha{}, Health{.hp = 1}, Frozen{})[1]};
  command([&](Commands& commands) {
    packs.push_back(commands.spawn(Alpha{}, Health{.hp = 1}, Frozen{}));
    packs.push_back(commands.spawn(Prefab::Alpha, Health{.hp = 1}, Frozen{}));
  });
  for (const Entity alpha : packs) {
    EXPECT_EQ(get<Health>(alpha).hp, 1);
    EXPECT_EQ(get<Health>(alpha).armour, 5);
    EXPECT_EQ(get<Stunned>(alpha).left, 2);
    EXPECT_TRUE(world.has<Frozen>(alpha));
  }
}

TEST_F(Data, APrefabOutsideTheEnumSpawnsNothing) {
  EXPECT_EQ(world.spawn(static_cast<Prefab>(99), Position{}), Entity{});
  EXPECT_EQ(world.size(), 0U);
}

/// After each test the world is destroyed with whatever it still holds, and every value must have gone once.
class Lifetime : public Fixture {
 protected:
  void SetUp() override { Tracked::live = Tracked::faults = 0; }

  void TearDown() override {
    world = World{};
    EXPECT_EQ(Tracked::live, 0);
    EXPECT_EQ(Tracked::faults, 0);
  }

  static Owner owner(int id) { return {.flag = 1, .item = Tracked{id}}; }
  static Rigid rigid(int id) { return {std::make_unique<Tracked>(id)}; }

  /// Lets the readers of events and removals run, and returns what they saw.
  Numbers collect() {
    world.tick(0);
    return mapped(std::exchange(world.resource<Vault>().items, {}), [](const Tracked& item) { return item.id(); });
  }
};

TEST_F(Lifetime, ValuesSurviveGrowthMovesAndShrinking) {
  const Entities entities = tabulate(crowd, [&](int i) { return world.spawn(owner(i), Borrower{Tracked{-i}}); });
  for (int i = 0; i < crowd; i += 3) world.set(at(entities, i), Frozen{});
  world.shrink();
  EXPECT_EQ(Tracked::live, 2 * crowd);
  EXPECT_EQ(mapped(entities, [&](Entity e) { return get<Owner>(e).item.id() - get<Borrower>(e).item.id(); }),
            tabulate(crowd, [](int i) { return 2 * i; }));
}

TEST_F(Lifetime, EveryWayOfLosingAValueDestroysIt) {
  const Entities entities = world.spawn_many(100, Borrower{}, Position{});
  world.set(entities[0], Borrower{});
  EXPECT_EQ(Tracked::live, 100);
  world.remove<Borrower>(entities[1]);
  EXPECT_EQ(Tracked::live, 99);
  world.despawn(entities[2]);
  world.set(entities[2], Borrower{});
  EXPECT_EQ(Tracked::live, 98);
  world.clear();
  EXPECT_EQ(Tracked::live, 0);
}

TEST_F(Lifetime, AMoveOnlyValueFollowsItsEntity) {
  const Entities entities = tabulate(100, [&](int i) { return world.spawn(rigid(i)); });
  world.set(entities[0], rigid(500));
  command([&](Commands& commands) {
    commands.set(entities[1], rigid(600));
    commands.spawn(rigid(700));
  });
  world.set(entities[1], Frozen{});
  world.despawn(entities[2]);
  world.run(Phase::touch);
  Numbers ids;
  for (const int i : {0, 1, 99})
    world.read<Rigid>(at(entities, i), [&](const Rigid& r) { ids.push_back(r.body->id()); });
  EXPECT_EQ(ids, (Numbers{501, 601, 100}));
  EXPECT_EQ(Tracked::live, 100);
}

TEST_F(Lifetime, QueuedValuesAreDestroyedWhetherOrNotTheyApply) {
  const Entity kept = world.spawn();
  const Entity doomed = world.spawn();
  command([&](Commands& commands) {
    commands.despawn(doomed);
    for (int i = 0; i < crowd; ++i) {
      commands.set(kept, Borrower{Tracked{i}});
      commands.set(doomed, owner(i));
      commands.set(doomed, rigid(i));
      commands.relate(kept, doomed, Holds{});
    }
  });
  EXPECT_EQ(Tracked::live, 1);
  EXPECT_EQ(get<Borrower>(kept).item.id(), crowd - 1);
}

TEST_F(Lifetime, QueuedValuesAreDestroyedAfterAnException) {
  const auto queue_and_throw = [&](Commands& commands) {
    commands.spawn(owner(1), rigid(2));
    throw std::runtime_error("body");
  };
  EXPECT_THROW(command(queue_and_throw), std::runtime_error);
}

TEST_F(Lifetime, EventsAndRemovedValuesLastUntilTheyAreRead) {
  const Entity holder = world.spawn(owner(2));
  world.send(Parcel{Tracked{1}});
  world.relate(holder, holder, Holds{Tracked{0}});
  world.relate(holder, holder, Holds{Tracked{3}});
  world.despawn(holder);
  EXPECT_EQ(collect(), (Numbers{1, 2, 3}));
  world.tick(0);
  world.tick(0);
  EXPECT_EQ(Tracked::live, 0);
}

TEST_F(Lifetime, UnreadEventsPairsAndRemovalsGoWithTheWorld) {
  const Entities entities = world.spawn_many(200, owner(1));
  for (const Entity entity : entities) {
    world.send(Parcel{});
    world.relate(entities[0], entity, Holds{});
    world.remove<Owner>(entity);
  }
  EXPECT_GE(Tracked::live, 600);
}

TEST_F(Lifetime, AColumnCopiedForReadersHoldsRealCopies) {
  const Entities ring = tabulate(100, [&](int i) { return world.spawn(owner(i)); });
  for (int i = 0; i < 100; ++i) world.set(at(ring, i), Link{at(ring, i + 99)});
  world.run(Phase::touch);
  world.run(Phase::touch);
  EXPECT_EQ(mapped(ring, [&](Entity e) { return get<Owner>(e).item.id(); }),
            tabulate(100, [](int i) { return (i + 98) % 100; }));
}

}  // namespace
}  // namespace kinds
