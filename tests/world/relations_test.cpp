// Pairs: the calls that make and break them, clean-up on despawn, and each shape of loop over them.
#include <random>
#include <set>

#include "loops_fixture.hpp"

namespace loops {
namespace {

class Relations : public Fixture {
 protected:
  template <class Relation>
  int pair_count() {
    int count = 0;
    world.each_pair<Relation>([&](Entity, Entity, const Relation&) { ++count; });
    return count;
  }

  template <class Relation>
  Numbers payloads(Entity source) {
    return mapped(world.targets<Relation>(source), [](const auto& pair) { return pair.value.n; });
  }
};

using Cleanup = Relations;
using PairLoops = Relations;

TEST_F(Relations, AreWalkedBothWaysInTheOrderRelated) {
  for (const Entity target : {d, b, a, c}) EXPECT_TRUE(world.relate<Likes>(a, target));
  world.relate<Likes>(d, b);
  world.relate<Likes>(c, b);
  EXPECT_EQ(entities_of(world.targets<Likes>(a)), (Entities{d, b, a, c}));
  EXPECT_EQ(entities_of(world.sources<Likes>(b)), (Entities{a, d, c}));
  EXPECT_TRUE(world.related<Likes>(a, b));
  EXPECT_FALSE(world.related<Likes>(b, a) || world.related<Hunts>(a, b));

  EXPECT_TRUE(world.unrelate<Likes>(a, b));
  EXPECT_FALSE(world.unrelate<Likes>(a, b));
  EXPECT_EQ(entities_of(world.targets<Likes>(a)), (Entities{d, a, c}));
  EXPECT_EQ(entities_of(world.sources<Likes>(b)), (Entities{d, c}));
}

TEST_F(Relations, RelatingAgainReplacesThePayload) {
  world.relate(a, b, Likes{5});
  world.relate<Likes>(a, c);
  EXPECT_TRUE(world.relate(a, b, Likes{6}));
  EXPECT_EQ(payloads<Likes>(a), (Numbers{6, 1}));
  EXPECT_EQ(world.sources<Likes>(b).at(0).value.n, 6);
}

TEST_F(Relations, ASecondTargetReplacesTheFirstWhereOnlyOneIsAllowed) {
  world.relate(a, b, Hunts{1});
  world.relate(a, c, Hunts{2});
  EXPECT_EQ(entities_of(world.targets<Hunts>(a)), Entities{c});
  EXPECT_TRUE(world.sources<Hunts>(b).empty());
  EXPECT_FALSE(world.unrelate<Hunts>(a, b));
  EXPECT_EQ(payloads<Hunts>(a), Numbers{2});
}

TEST_F(Relations, MoveNoRowAndMakeNoTable) {
  const Entities entities = spawn_numbered(100);
  const auto rows = entities_of(visits(Phase::list_entities));
  const auto tables = world.stats().tables;
  for (int i = 0; i < 100; i += 2) world.relate<ChildOf>(at(entities, i), at(entities, i + 1));
  EXPECT_EQ(entities_of(visits(Phase::list_entities)), rows);
  EXPECT_EQ(world.stats().tables, tables);
}

TEST_F(Relations, ARefusedCycleLeavesTheOldTarget) {
  world.relate<ChildOf>(a, b);
  world.relate<ChildOf>(b, c);
  world.relate<ChildOf>(c, d);
  EXPECT_FALSE(world.relate<ChildOf>(c, a));
  EXPECT_FALSE(world.relate<ChildOf>(c, c));
  EXPECT_EQ(entities_of(world.targets<ChildOf>(c)), Entities{d});
}

TEST_F(Relations, ALadderOfDiamondsIsNoCycleUntilItIsClosed) {
  // 2^60 paths lead from end to end: a search that forgets where it has been never returns.
  const Entities rungs = world.spawn_many(122);
  for (int i = 0; i < 120; ++i) {
    ASSERT_TRUE(world.relate<Needs>(at(rungs, i), at(rungs, i / 2 * 2 + 2)));
    ASSERT_TRUE(world.relate<Needs>(at(rungs, i), at(rungs, i / 2 * 2 + 3)));
  }
  EXPECT_FALSE(world.relate<Needs>(rungs.back(), rungs.front()));
  world.relate<Needs>(b, a);
  EXPECT_TRUE(world.relate<Needs>(a, rungs.front()));
}

TEST_F(Relations, EachPairWritesPayloadsAndQueuesCalls) {
  world.relate(a, b, Likes{1});
  world.relate(a, c, Likes{2});
  world.relate(a, d, Likes{3});
  world.each_pair<Likes>([&](Entity source, Entity target, Likes& likes) {
    likes.n *= 10;
    if (target == b) world.unrelate<Likes>(source, target);
    world.relate(target, source, likes);
  });
  EXPECT_EQ(payloads<Likes>(a), (Numbers{20, 30}));
  EXPECT_EQ(payloads<Likes>(b), Numbers{10});
}

TEST_F(Cleanup, ADespawnReleasesPairsAtBothEndsAndItsHeirHasNone) {
  world.relate<Likes>(a, b);
  world.relate<Likes>(b, c);
  world.relate<Likes>(b, b);
  world.despawn(b);
  const Entity heir = world.spawn();
  EXPECT_TRUE(world.alive(a) && world.alive(c));
  EXPECT_TRUE(world.targets<Likes>(heir).empty() && world.sources<Likes>(heir).empty());
  EXPECT_EQ(pair_count<Likes>(), 0);
}

TEST_F(Cleanup, ACascadeGoesFromTargetsToSourcesOnly) {
  world.relate<ChildOf>(a, b);
  world.relate<ChildOf>(b, c);
  world.relate<ChildOf>(d, c);
  world.despawn(b);
  EXPECT_EQ(visited(Phase::list_entities), sorted(Entities{c, d}));
}

TEST_F(Cleanup, ADetachedOrAdoptedChildSurvivesItsFormerParent) {
  world.relate<ChildOf>(a, c);
  world.relate<ChildOf>(b, c);
  world.unrelate<ChildOf>(a, c);
  world.relate<ChildOf>(b, d);
  world.despawn(c);
  EXPECT_EQ(visited(Phase::list_entities), sorted(Entities{a, b, d}));
}

TEST_F(Cleanup, ACascadeThroughCyclesAndMixedPoliciesKillsEachEntityOnce) {
  const Entities ring = spawn_numbered(200);
  for (int i = 0; i < 200; ++i) {
    if (i % 2 == 0) world.relate<ChildOf>(at(ring, i), at(ring, i + 1));
    if (i % 2 == 1) world.relate<BoundTo>(at(ring, i), at(ring, i + 1));
    world.relate<BoundTo>(at(ring, i), at(ring, 3 * i));
    world.relate<Likes>(a, at(ring, i));
  }
  world.despawn(ring[77]);
  EXPECT_EQ(visited(Phase::lost_values), sorted(ring));
  EXPECT_EQ(visits(Phase::lost_likes).size(), 200U);
  EXPECT_EQ(world.size(), 4U);
  EXPECT_EQ(pair_count<ChildOf>() + pair_count<BoundTo>() + pair_count<Likes>(), 0);
}

// Quadratic work on these would outlast the test's time limit, and recursion would overflow the stack.
constexpr int deep = 100'000;

TEST_F(Cleanup, ADeepChainIsBuiltFromEitherEndWalkedAndDespawned) {
  for (const bool root_first : {true, false}) {
    const Entities chain = world.spawn_many(deep, Value{});
    for (int step = 1; step < deep; ++step) {
      const int child = root_first ? step : deep - step;
      world.relate<ChildOf>(at(chain, child), at(chain, child - 1));
    }
    EXPECT_FALSE(world.relate<ChildOf>(chain.front(), chain.back()));
    world.run(Phase::inherit);
    EXPECT_EQ(number(chain.back()), deep - 1);
    world.despawn(chain.front());
    EXPECT_EQ(world.size(), 4U);
  }
}

TEST_F(Cleanup, AHubGainsAndLosesPairsInConstantTimeEach) {
  const Entities spokes = world.spawn_many(deep);
  for (const Entity spoke : spokes) {
    world.relate<BoundTo>(spoke, a);
    world.relate<BoundTo>(b, spoke);
  }
  for (int i = deep - 1; i > 0; i -= 2) {
    world.unrelate<BoundTo>(at(spokes, i), a);
    world.unrelate<BoundTo>(b, at(spokes, i));
  }
  world.despawn(a);
  EXPECT_EQ(world.size(), std::size_t{deep} / 2 + 2);
}

TEST_F(PairLoops, VisitEveryPairOnce) {
  const Entities entities = spawn_numbered(300);
  Visits expected;
  for (int i = 0; i < crowd; ++i) {
    expected.push_back({at(entities, i), i, at(entities, i / 7)});
    world.relate(at(entities, i), at(entities, i / 7), Likes{i});
  }
  EXPECT_EQ(sorted(visits(Phase::list_likes)), sorted(expected));
}

TEST_F(PairLoops, FilterOnTheSource) {
  world.set(a, Red{});
  world.set(c, Red{});
  world.set(c, Lit{});
  world.relate<Likes>(a, c);
  world.relate<Likes>(b, a);
  world.relate<Likes>(c, a);
  EXPECT_EQ(visits(Phase::list_red_likes), (Visits{{a, 0, c}}));
}

TEST_F(PairLoops, WritePayloadsAndSkipTargetsThatLackAComponent) {
  world.set(a, Extra{10});
  const Entities hunters = spawn_numbered();
  for (int i = 0; i < crowd; ++i) {
    world.relate(at(hunters, i), i % 3 == 0 ? b : a, Hunts{i});
    if (i % 2 == 0) world.set(at(hunters, i), Bonus{5});
  }
  world.run(Phase::size_up);
  EXPECT_EQ(mapped(hunters, [&](Entity hunter) { return payloads<Hunts>(hunter).at(0); }),
            tabulate(crowd, [](int i) { return i % 3 == 0 ? i : i + (i % 2 == 0 ? 15 : 10); }));
}

TEST_F(PairLoops, ReadTargetsAsTheyWereBeforeTheSystem) {
  const Entities ring = spawn_numbered();
  for (int i = 0; i < crowd; ++i) world.relate<Hunts>(at(ring, i), at(ring, i + crowd - 1));
  world.run(Phase::follow);
  world.run(Phase::follow);
  EXPECT_EQ(numbers(ring), tabulate(crowd, [](int i) { return (i + crowd - 2) % crowd; }));
}

TEST_F(PairLoops, ReadOtherPayloadsAsTheyWereBeforeTheSystem) {
  const Entities ring = spawn_numbered(100);
  for (int i = 0; i < 100; ++i) world.relate(at(ring, i), at(ring, i + 1), Likes{i});
  world.run(Phase::return_likes);
  EXPECT_EQ(mapped(ring, [&](Entity entity) { return payloads<Likes>(entity).at(0); }),
            tabulate(100, [](int i) { return (i + 99) % 100; }));
}

TEST_F(PairLoops, KeepEveryWriteToASourceWithManyTargets) {
  const Entities ring = spawn_numbered();
  for (int i = 0; i < crowd; ++i) {
    for (const int step : {1, 0, 500}) world.relate<Likes>(at(ring, i), at(ring, i + step));
  }
  world.run(Phase::gather);
  EXPECT_EQ(numbers(ring), tabulate(crowd, [](int i) { return 2 * i + (i + 1) % crowd + (i + 500) % crowd; }));
}

TEST_F(PairLoops, KeepEveryWriteToATargetWithTenSources) {
  const Entities targets = spawn_numbered(100);
  for (int i = 0; i < 1000; ++i) world.relate(world.spawn(), at(targets, i / 10), Likes{i % 10 + 1});
  world.run(Phase::feed);
  EXPECT_EQ(numbers(targets), tabulate(100, [](int i) { return i + 55; }));
}

TEST_F(PairLoops, TargetsFirstFollowsTheTreeAsItIsRearranged) {
  std::mt19937 random{3};
  const Entities nodes = world.spawn_many(crowd, Value{});
  const auto depth = [&](Entity node) {
    int steps = 0;
    for (auto up = world.targets<ChildOf>(node); !up.empty(); up = world.targets<ChildOf>(up[0].entity)) ++steps;
    return steps;
  };
  for (const int moves : {2 * crowd, 1, 50}) {
    for (int move = 0; move < moves; ++move) {
      const Entity child = nodes[random() % nodes.size()];
      world.relate<ChildOf>(child, nodes[random() % nodes.size()]);
    }
    world.run(Phase::inherit);
    EXPECT_EQ(numbers(nodes), mapped(nodes, depth));
  }
}

TEST_F(PairLoops, TargetsFirstFinishesATargetsOwnPairsBeforeAnyPairToIt) {
  std::mt19937 random{4};
  const Entities nodes = world.spawn_many(150);
  for (int attempt = 0; attempt < 600; ++attempt) {
    const Entity source = nodes[random() % nodes.size()];
    world.relate<Needs>(source, nodes[random() % nodes.size()]);
  }
  const Visits order = visits(Phase::list_needs);
  EXPECT_EQ(std::ssize(order), pair_count<Needs>());
  std::set<Entity> used;
  for (const Visit& visit : order) {
    ASSERT_FALSE(used.contains(visit.entity)) << visit;
    used.insert(visit.other);
  }
}

TEST_F(PairLoops, TargetsAndSourcesListPairsInOrderAndDoNotFilter) {
  world.set(a, Red{});
  world.set(d, Red{});
  world.relate(a, c, Likes{1});
  world.relate(a, b, Likes{2});
  world.relate(c, a, Likes{3});
  world.relate(b, a, Likes{4});
  EXPECT_EQ(sorted(visits(Phase::list_ends)), sorted(Visits{{a, 2}, {d, 0}}));
  EXPECT_EQ(world.resource<Log>().take("targets"), (Visits{{a, 1, c}, {a, 2, b}}));
  EXPECT_EQ(world.resource<Log>().take("sources"), (Visits{{c, 3, a}, {b, 4, a}}));
}

TEST_F(PairLoops, TargetOfMatchesUntilTheLastSourceLeaves) {
  const Entities prey = world.spawn_many(3, Value{-1});
  for (const Entity hunter : {a, b, c}) world.relate<Hunts>(hunter, prey[0]);
  world.relate<Hunts>(d, prey[1]);
  world.despawn(a);
  world.relate<Hunts>(d, prey[2]);
  world.set(prey[0], Red{});
  world.run(Phase::count_hunters);
  EXPECT_EQ(numbers(prey), (Numbers{2, -1, 1}));
}

TEST_F(PairLoops, PerRemovedReportsEveryWayOfLosingAPairInOrder) {
  world.relate(a, b, Hunts{0});
  world.relate(a, b, Hunts{1});
  world.unrelate<Hunts>(a, b);
  world.relate(a, b, Hunts{2});
  world.relate(a, c, Hunts{3});
  world.despawn(c);
  world.relate(a, b, Hunts{4});
  world.despawn(a);
  world.relate(b, d, Hunts{5});
  world.clear();
  EXPECT_EQ(visits(Phase::lost_hunts), (Visits{{a, 1, b}, {a, 2, b}, {a, 3, c}, {a, 4, b}, {b, 5, d}}));
  EXPECT_EQ(visits(Phase::lost_hunts), Visits{});
}

}  // namespace
}  // namespace loops
