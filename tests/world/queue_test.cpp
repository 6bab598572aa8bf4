// Deferred calls, from a system's Commands and from inside callbacks, and the guards against lost writes.
#include <csignal>
#include <stdexcept>

#include "kinds_fixture.hpp"

namespace kinds {
namespace {

enum class Route : std::uint8_t { commands, callback };

class Deferred : public Fixture, public testing::WithParamInterface<Route> {
 protected:
  /// Calls `issue` with a `Commands`, or with the world while it is in a callback.
  template <class Issue>
  void defer(Issue issue) {
    if (GetParam() == Route::commands) {
      command(issue);
    } else {
      world.read<Cache>(host_, [&](const Cache&) { issue(world); });
    }
  }

  const Entity entity = world.spawn(Position{1, 2}, Stunned{1});

 private:
  const Entity host_ = world.spawn(Cache{});
};

INSTANTIATE_TEST_SUITE_P(Through, Deferred, testing::Values(Route::commands, Route::callback),
                         [](const auto& route) { return route.param == Route::commands ? "Commands" : "ACallback"; });

TEST_P(Deferred, AddAndRemoveOfDifferentComponentsBothApplyInEitherOrder) {
  const Entity twin = world.clone(entity);
  defer([&](auto& queue) {
    queue.set(entity, Health{5});
    queue.template remove<Position>(entity);
    queue.template remove<Position>(twin);
    queue.set(twin, Health{5});
  });
  for (const Entity each : {entity, twin}) {
    EXPECT_EQ(get<Health>(each).hp, 5);
    EXPECT_FALSE(world.has<Position>(each));
  }
}

TEST_P(Deferred, TheLastWordOnOneComponentWins) {
  defer([&](auto& queue) {
    queue.template remove<Position>(entity);
    queue.set(entity, Position{3, 4});
    queue.template remove<Stunned>(entity);
    queue.set(entity, Stunned{9});
    queue.set(entity, Health{});
    queue.template remove<Health>(entity);
  });
  EXPECT_EQ(get<Position>(entity).x, 3);
  EXPECT_EQ(get<Stunned>(entity).left, 9);
  EXPECT_FALSE(world.has<Health>(entity));
}

TEST_P(Deferred, CallsOnADespawnedEntityAreCountedAndMissItsSlotsHeir) {
  Entity heir;
  defer([&](auto& queue) {
    queue.despawn(entity);
    heir = queue.spawn(Health{1});
    queue.despawn(entity);
    queue.set(entity, Health{2});
  });
  EXPECT_FALSE(world.alive(entity));
  EXPECT_EQ(get<Health>(heir).hp, 1);
  EXPECT_EQ(world.stats().failed_commands, 2U);

  const Entity reuser = world.spawn(Health{3});
  defer([&](auto& queue) {
    queue.set(entity, Health{4});
    queue.despawn(entity);
  });
  EXPECT_EQ(get<Health>(reuser).hp, 3);
  EXPECT_EQ(world.stats().failed_commands, 4U);
}

TEST_P(Deferred, SpawnReturnsTheRealHandleBeforeItIsAlive) {
  defer([&](auto& queue) {
    const Entity child = queue.spawn(Health{8});
    EXPECT_FALSE(world.alive(child) || world.has<Health>(child));
    queue.set(entity, Link{child});
    queue.set(child, Frozen{});
    queue.relate(child, entity, ChildOf{});
    queue.despawn(queue.spawn());
  });
  const Entity child = get<Link>(entity).to;
  EXPECT_EQ(get<Health>(child).hp, 8);
  EXPECT_TRUE(world.has<Frozen>(child) && world.related<ChildOf>(child, entity));
  EXPECT_EQ(world.size(), 3U);
  EXPECT_EQ(world.stats().failed_commands, 0U);
}

TEST_P(Deferred, SetAndRemoveSayWhetherTheEntityIsAliveNow) {
  defer([&](auto& queue) {
    EXPECT_TRUE(queue.despawn(entity));
    EXPECT_TRUE(queue.set(entity, Health{}));
    EXPECT_TRUE(queue.template remove<Velocity>(entity));
    EXPECT_FALSE(queue.set(Entity{}, Health{}));
    EXPECT_FALSE(queue.template remove<Position>(Entity{}));
  });
}

TEST_P(Deferred, ACycleClosedWithinOneBatchIsRefusedAndCounted) {
  const Entity middle = world.spawn();
  const Entity top = world.spawn();
  defer([&](auto& queue) {
    queue.relate(entity, middle, ChildOf{});
    queue.relate(middle, top, ChildOf{});
    queue.relate(top, entity, ChildOf{});
  });
  EXPECT_TRUE(world.related<ChildOf>(middle, top));
  EXPECT_FALSE(world.related<ChildOf>(top, entity));
  EXPECT_EQ(world.stats().failed_commands, 1U);
}

TEST_P(Deferred, AChildDetachedEarlierInTheBatchSurvivesItsParent) {
  const Entity child = world.spawn();
  world.relate<ChildOf>(child, entity);
  defer([&](auto& queue) {
    queue.template unrelate<ChildOf>(child, entity);
    queue.despawn(entity);
  });
  EXPECT_TRUE(world.alive(child));
}

using Callbacks = Fixture;

TEST_F(Callbacks, EachVisitsExactlyWhatWasThereWhenItStarted) {
  world.spawn_many(crowd, Health{1});
  int visits = 0;
  world.each([&](Entity entity, const Health& health) {
    visits += health.hp;
    world.despawn(entity);
    world.spawn(Health{2});
  });
  EXPECT_EQ(visits, crowd);
  EXPECT_EQ(world.count<Health>(), std::size_t{crowd});
}

TEST_F(Callbacks, QueuedCallsWaitForTheOutermostOne) {
  const Entity entity = world.spawn(Health{}, Position{});
  world.each([&](const Health&) {
    world.modify<Position>(entity, [&](Position&) { world.set(entity, Frozen{}); });
    EXPECT_FALSE(world.has<Frozen>(entity));
  });
  EXPECT_TRUE(world.has<Frozen>(entity));
}

TEST_F(Callbacks, AQueuedSetLandsAfterTheCallbacksOwnWrite) {
  const Entity entity = world.spawn(Health{});
  world.modify<Health>(entity, [&](Health& health) {
    world.set(entity, Health{1});
    health.hp = 2;
  });
  EXPECT_EQ(get<Health>(entity).hp, 1);
}

TEST_F(Callbacks, BulkCallsAreQueuedInOrderToo) {
  const Entity original = world.spawn(Health{});
  Entities before;
  Entities after;
  Entity copy;
  world.each([&](Health& health) {
    before = world.spawn_many(100, Position{});
    world.clear();
    world.shrink();
    after = world.spawn_many(100, Health{4});
    copy = world.clone(after[0]);
    health.hp = 0;
    EXPECT_EQ(world.size(), 1U);
  });
  EXPECT_FALSE(world.alive(original) || world.alive(before[0]));
  EXPECT_EQ(get<Health>(after[99]).hp, 4);
  EXPECT_EQ(get<Health>(copy).hp, 4);
  EXPECT_EQ(world.size(), 101U);
}

TEST_F(Callbacks, MayNestWhereNoWriteIsLost) {
  const Entities entities = world.spawn_many(3, Health{1}, Position{});
  world.each([&](Entity entity, Position& position) {
    world.each([&](const Health& health) { position.x += static_cast<float>(health.hp); });
    world.modify<Health>(entity, [](Health& health) { health.armour = 0; });
  });
  EXPECT_EQ(get<Position>(entities[2]).x, 3);
  EXPECT_EQ(get<Health>(entities[2]).armour, 0);
}

TEST_F(Callbacks, AWriteInsideAReadOfTheSameComponentIsKept) {
  const Entities entities = world.spawn_many(2, Health{0});
  world.each([&](const Health&) { world.each([](Health& health) { ++health.hp; }); });
  world.read<Health>(entities[0], [&](const Health&) { world.modify<Health>(entities[0], [](Health& h) { ++h.hp; }); });
  EXPECT_EQ(get<Health>(entities[0]).hp, 3);
  EXPECT_EQ(get<Health>(entities[1]).hp, 2);
}

TEST_F(Callbacks, AnExceptionLeavesAUsableWorld) {
  const Entity entity = world.spawn(Health{});
  world.relate<ChildOf>(entity, world.spawn());
  const auto fail = [&] {
    world.set(entity, Frozen{});
    throw std::runtime_error("callback");
  };
  EXPECT_THROW(world.each([&](Health&) { fail(); }), std::runtime_error);
  EXPECT_THROW(world.modify<Health>(entity, [&](Health&) { fail(); }), std::runtime_error);
  EXPECT_THROW(world.read<Health>(entity, [&](const Health&) { fail(); }), std::runtime_error);
  EXPECT_THROW(world.each_pair<ChildOf>([&](Entity, Entity, const ChildOf&) { fail(); }), std::runtime_error);

  EXPECT_TRUE(world.alive(world.spawn()));
  EXPECT_TRUE(world.modify<Health>(entity, [](Health& health) { health.hp = 1; }));
  world.tick(1);
  EXPECT_EQ(get<Health>(entity).hp, 1);
}

class GuardDeathTest : public Fixture {
 protected:
  /// An abort is the world's own doing; a crash or a sanitizer's report ends the program differently.
  static void expect_stop(const std::function<void()>& misuse, const char* message) {
    EXPECT_EXIT(misuse(), testing::KilledBySignal(SIGABRT), message);
  }

  void write_health() {
    world.each([](Health&) {});
  }

  const Entity entity = world.spawn(Health{}, Position{}, Stunned{});
};

TEST_F(GuardDeathTest, ModifyInsideAWriterOfTheSameComponent) {
  const auto modify = [&] { world.modify<Health>(entity, [](Health&) {}); };
  expect_stop([&] { world.each([&](Health&) { modify(); }); }, "Health");
  expect_stop([&] { world.each([&](Health*) { modify(); }); }, "Health");
  expect_stop([&] { world.modify<Health>(entity, [&](Health&) { modify(); }); }, "Health");
}

TEST_F(GuardDeathTest, EachInsideAWriterOfTheSameComponent) {
  expect_stop([&] { world.each([&](Health&) { write_health(); }); }, "Health");
  expect_stop([&] { world.each([&](Health&) { world.each([&](Position&) { write_health(); }); }); }, "Health");
  expect_stop([&] { world.each([&](Stunned&) { world.each([](Stunned&) {}); }); }, "Stunned");
}

TEST_F(GuardDeathTest, EachPairInsideAWriterOfTheSameRelation) {
  world.relate<Holds>(entity, entity);
  const auto write_pairs = [&] { world.each_pair<Holds>([](Entity, Entity, Holds&) {}); };
  expect_stop([&] { world.each_pair<Holds>([&](Entity, Entity, Holds&) { write_pairs(); }); }, "Holds");
}

TEST_F(GuardDeathTest, RunOfAPhaseThatIsNotManual) {
  expect_stop([&] { world.run(Phase::flight); }, "flight");
}

TEST_F(GuardDeathTest, RunningSystemsInsideACallback) {
  expect_stop([&] { world.each([&](const Health&) { world.tick(1); }); }, "tick");
  expect_stop([&] { world.read<Health>(entity, [&](const Health&) { world.run(Phase::touch); }); }, "run");
}

TEST_F(GuardDeathTest, TickInsideASystem) {
  expect_stop([&] { command([&](Commands&) { world.tick(1); }); }, "tick");
}

TEST_F(GuardDeathTest, AnUnboundExternResource) {
  expect_stop([&] { world.run(Phase::draw); }, "Display");
  expect_stop([&] { ++world.resource<Display>().drawn; }, "Display");
}

}  // namespace
}  // namespace kinds
