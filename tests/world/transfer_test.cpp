#include "kinds_fixture.hpp"

namespace kinds {
namespace {

class Transfer : public Fixture {
 protected:
  Transfer() { world.spawn_many(5, Position{}); }  // so that no handle stays the same by luck

  World source;
};

TEST_F(Transfer, MovesEveryComponentAndGivesTheNewHandlesInOrder) {
  const Entities old =
      tabulate(crowd, [&](int i) { return source.spawn(Health{i}, Stunned{-i}, Frozen{}, Selected{}); });
  const Entity stays = source.spawn(Health{});
  const Entities moved = swath::transfer(source, world, old);
  EXPECT_EQ(source.size(), 1U);
  EXPECT_TRUE(source.alive(stays));
  EXPECT_EQ((world.count<Frozen, Selected>()), std::size_t{crowd});
  EXPECT_EQ(mapped(moved, [&](Entity entity) { return get<Health>(entity).hp - get<Stunned>(entity).left; }),
            tabulate(crowd, [](int i) { return 2 * i; }));
}

TEST_F(Transfer, StaleHandlesGiveNullAndRepeatedOnesMoveOnce) {
  const Entity stale = source.spawn();
  source.despawn(stale);
  const Entity entity = source.spawn();
  const Entities moved = swath::transfer(source, world, {stale, entity, {}, entity});
  EXPECT_EQ(moved, (Entities{{}, moved[1], {}, moved[1]}));
  EXPECT_EQ(world.size(), 6U);
  EXPECT_EQ(swath::transfer(world, world, {moved[1], {}}), (Entities{moved[1], {}}));
  EXPECT_TRUE(world.alive(moved[1]));
}

TEST_F(Transfer, EntityFieldsFollowOrBecomeNull) {
  const Entity stale = source.spawn();
  source.despawn(stale);
  const Entity friendly = source.spawn();
  const Entity stays = source.spawn();
  const Entity entity = source.spawn(Link{friendly}, Brain{.seen = {stays, friendly, stale}},
                                     Party{{{{stays, friendly}, {true, false}}}});
  const Entities moved = swath::transfer(source, world, {entity, friendly});
  EXPECT_EQ(get<Link>(moved[0]).to, moved[1]);
  EXPECT_EQ(get<Brain>(moved[0]).seen, (std::array<Entity, 4>{Entity{}, moved[1]}));
  EXPECT_EQ(get<Party>(moved[0]).squads.at(0).members, (Entities{{}, moved[1]}));
  EXPECT_EQ(get<Party>(moved[0]).squads.at(0).ready, (std::vector{true, false}));
}

TEST_F(Transfer, PairsAmongTheMovedKeepTheirOrderAndTheRestAreReleased) {
  const Entities old = source.spawn_many(4);
  for (const int index : {2, 3, 1}) source.relate<ChildOf>(at(old, index), old[0]);
  for (const int index : {2, 3, 1}) source.relate(old[0], at(old, index), Holds{foreign::Tracked{index}});
  const Entities moved = swath::transfer(source, world, {old[0], old[1], old[2]});
  EXPECT_EQ(entities_of(world.sources<ChildOf>(moved[0])), (Entities{moved[2], moved[1]}));
  EXPECT_EQ(entities_of(world.targets<Holds>(moved[0])), (Entities{moved[2], moved[1]}));
  EXPECT_EQ(world.targets<Holds>(moved[0]).at(0).value.item.id(), 2);
  EXPECT_TRUE(source.alive(old[3]));
  EXPECT_TRUE(source.targets<ChildOf>(old[3]).empty());
}

TEST_F(Transfer, HandsOverMoveOnlyValuesAndReportsTheOthersAsRemoved) {
  const Entity entity = source.spawn(Rigid{std::make_unique<foreign::Tracked>(4)}, Owner{0, foreign::Tracked{5}});
  const Entity moved = swath::transfer(source, world, {entity}).at(0);
  EXPECT_TRUE(world.read<Rigid>(moved, [](const Rigid& rigid) { EXPECT_EQ(rigid.body->id(), 4); }));
  source.tick(1);
  EXPECT_EQ(source.resource<Vault>().items.at(0).id(), 5);
  EXPECT_DEATH(world.each([&](Entity inner) { swath::transfer(world, source, {inner}); }), "must not call transfer");
}

}  // namespace
}  // namespace kinds
