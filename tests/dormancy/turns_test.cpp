#include <algorithm>
#include <vector>

#include "fixture.hpp"

namespace realm {
namespace {

using Turns = Realm;

TEST_F(Turns, EachKindOfSleeperIsSpreadEvenly) {
  for (int pair = 0; pair < 400; ++pair) {
    npc_at(50);
    npc_at(50, Mood{});
  }
  for (const std::uint32_t interval : {4U, 10U}) {
    world.profile<Npc>().interval = interval;
    for (std::uint32_t run = 0; run < interval; ++run) {
      tick();
      std::uint32_t visits = 0;
      world.each<swath::With<Mood>>([&](Seen& seen) { visits += std::exchange(seen.loaded, 0); });
      EXPECT_EQ(visits, 400 / interval);
    }
  }
}

TEST_F(Turns, ASleeperIsPaidTheWholeIntervalAtOnce) {
  const Entity npc = npc_at(50);
  while (seen(npc).loaded == 0) tick();
  const double before = paid(npc).cheap;
  tick(3);
  EXPECT_EQ(paid(npc).cheap, before);
  tick();
  EXPECT_EQ(paid(npc).cheap, before + 4 * step);
  EXPECT_EQ(paid(npc).full, 0);
}

TEST_F(Turns, TimeOwedAtUnloadingIsPaidOnWaking) {
  const Entity npc = npc_at(50);
  while (seen(npc).loaded == 0) tick();
  tick(2);
  state_after_moving(npc, 500);
  tick(100);
  state_after_moving(npc, 0);
  EXPECT_EQ(paid(npc).full, 3 * step);
  EXPECT_EQ(paid(npc).always, world.time().elapsed);
}

TEST_F(Turns, TheLongestIntervalLosesNothing) {
  world.profile<Npc>().interval = swath::Profile::longest_interval;
  const Entity npc = npc_at(50);
  tick(2100);
  state_after_moving(npc, 0);
  EXPECT_EQ(paid(npc).loaded, world.time().elapsed);
}

TEST_F(Turns, EffectsAndTheFirstPhaseVisitEveryDormantEntity) {
  const std::vector<Entity> dormant = world.spawn_many(8, Position{.x = 50}, Npc{}, Seen{});
  const Entity unloaded = npc_at(500);
  tick(3);
  for (const Entity npc : dormant) {
    EXPECT_EQ(seen(npc).setup, 1U);
    EXPECT_EQ(seen(npc).drawn, 3U);
  }
  EXPECT_EQ(seen(unloaded).drawn, 0U);
}

TEST_F(Turns, ASystemThatIsOftenSwitchedOffStarvesNoTurn) {
  const std::vector<Entity> npcs = world.spawn_many(4, Position{.x = 50}, Npc{}, Paid{});
  for (int run = 0; run < 8; ++run, world.resource<Gate>().open ^= true) tick();
  for (const Entity npc : npcs) EXPECT_GT(paid(npc).gated, 0);
}

TEST_F(Turns, ChangesMadeDuringSleepAreSeenOnceOnWaking) {
  const Entity npc = npc_at(0, Mood{});
  tick();
  state_after_moving(npc, 500);
  for (const std::uint32_t value : {1U, 2U}) {
    world.set(npc, Mood{value});
    tick(5);
  }
  EXPECT_EQ(seen(npc).moods, 1U);
  for (const float x : {0.0F, 50.0F, 500.0F, 0.0F}) {
    state_after_moving(npc, x);
    EXPECT_EQ(seen(npc).moods, 2U);
  }
}

TEST_F(Turns, SparseComponentsAndPairsArePaidAsTheirEntityIs) {
  const Entity friend_afar = npc_at(5000);
  std::vector<Entity> npcs;
  for (int made = 0; made < 200; ++made) {
    npcs.push_back(npc_at(static_cast<float>(made), Charm{}));
    world.relate<Knows>(npcs.back(), friend_afar);
  }
  for (int x = 0; x < 60; ++x) state_after_moving(player, static_cast<float>(x) * 2);
  for (const Entity npc : npcs) {
    EXPECT_EQ(world.get<Charm>(npc)->seconds, paid(npc).loaded);
    EXPECT_EQ(world.targets<Knows>(npc).front().value.seconds, paid(npc).loaded);
  }
}

TEST_F(Turns, TargetsComeFirstAmongThoseWhoseTurnItIs) {
  const Entity root = npc_at(50, Depth{});
  std::vector<Entity> line = world.spawn_many(100, Depth{}, Seen{});
  std::ranges::reverse(line);
  for (Entity parent = root; const Entity child : line) {
    world.relate<Riding>(child, root);
    world.relate<ChildOf>(child, std::exchange(parent, child));
  }
  const Entity unloaded = npc_at(500, Depth{});
  const Entity active = npc_at(0, Depth{});
  world.relate<ChildOf>(unloaded, root);
  world.relate<ChildOf>(active, unloaded);
  tick(4);
  EXPECT_EQ(world.get<Depth>(line.back())->level, 100U);
  EXPECT_EQ(seen(line.back()).pairs, 1U);
  EXPECT_EQ(seen(unloaded).pairs, 0U);
  EXPECT_EQ(seen(active).pairs, 4U);
}

}  // namespace
}  // namespace realm
