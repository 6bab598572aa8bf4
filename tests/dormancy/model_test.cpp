// Plays at random with a world, and after every tick compares each entity with a plain model of the rules.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <realm/world.hpp>
#include <set>
#include <tuple>
#include <vector>

namespace realm {
namespace {

using swath::Entity;
using swath::State;

struct Record {
  State state = State::active;
  std::uint64_t since = 0;
  std::optional<State> pin{};
  Paid due{};  ///< The time that each system owes it in all. `full` and `cheap` share `loaded`.
};

class Game {
 public:
  Game(std::uint64_t seed, int focuses, swath::Options options = {}) : world(options), random_(seed) {
    for (int made = 0; made < focuses; ++made) spawn_focus();
    for (int made = 0; made < 200; ++made) spawn();
  }

  void play(int ticks) {
    for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
      const float pace = one_in(3) ? 0 : 3;
      world.each<swath::With<Player>>([&](Position& position) { position = beside(position, pace); });
      for (int edits = random_.below(12); edits > 0; --edits) edit(any());
      if (one_in(8)) upset();
      step(one_in(10) ? 0 : random_.unit() / 20);
    }
  }

  /// Wakes everyone, after which nothing may be owed.
  void settle_up() {
    world.resource<Gate>().open = true;
    for (auto& [entity, record] : records_) world.pin(entity, *(record.pin = State::active));
    step(0.1F);
    run_by_hand();
    for (const auto& [entity, record] : records_) {
      const Paid paid = *world.get<Paid>(entity);
      for (const auto field : {&Paid::loaded, &Paid::always, &Paid::stepped, &Paid::gated, &Paid::by_hand}) {
        ASSERT_NEAR(paid.*field, record.due.*field, rounding) << entity;
      }
    }
  }

  /// Takes up another's game from where it stands, by way of a snapshot.
  void follow(const Game& other) {
    world.restore(other.world.snapshot());
    std::tie(history, random_, records_) = std::tie(other.history, other.random_, other.records_);
  }

  World world;
  std::vector<std::tuple<Entity, State, State>> history;
  bool shrinks = false;

 private:
  static constexpr double rounding = 1e-5;
  static constexpr double longest_wait = 7 * 0.05;  // the longest interval, of the longest ticks

  bool one_in(int chances) { return random_.below(chances) == 0; }
  float spread(float size) { return (random_.unit() - 0.5F) * size; }
  Position anywhere() { return {spread(600), spread(40), spread(600)}; }
  Position beside(Position at, float size) { return {at.x + spread(size), at.y, at.z + spread(size)}; }
  Entity any() { return std::next(records_.begin(), random_.below(std::ssize(records_)))->first; }

  Entity note(Entity entity) {
    records_[entity] = {.since = world.time().tick};
    return entity;
  }

  void spawn_focus() { note(world.spawn(anywhere(), Player{}, Paid{}, Seen{})); }

  void spawn() {
    const Entity entity = note(world.spawn(anywhere(), Paid{}, Seen{}));
    if (!one_in(4)) world.set<Npc>(entity);
    if (one_in(4)) world.set<Vehicle>(entity);
    if (one_in(4)) world.set(entity, Drift{spread(4)});
  }

  template <class C>
  void toggle(Entity entity, C value = {}) {
    if (!world.remove<C>(entity)) world.set(entity, value);
  }

  void edit(Entity entity) {
    switch (random_.below(13)) {
      case 0:
        return spawn();
      case 1:
        world.despawn(entity);
        records_.erase(entity);
        return;
      case 2:
        world.set(note(world.clone(entity)), Paid{});
        return;
      case 3:
        return toggle<Hat>(entity);
      case 4:
        return toggle<Npc>(entity);
      case 5:
        return toggle<Ghost>(entity);
      case 6:
        return one_in(4) ? toggle(entity, anywhere()) : toggle<Vehicle>(entity);
      case 7:
        world.relate<Riding>(entity, one_in(20) ? entity : any());
        return;
      case 8:
        for (const auto& mount : world.targets<Riding>(entity)) world.unrelate<Riding>(entity, mount.entity);
        return;
      case 9:
        return repin(entity);
      case 10:
        world.modify<Position>(entity, [&](Position& position) { position = beside(position, 20); });
        return;
      default:
        world.set(entity, anywhere());
    }
  }

  void repin(Entity entity) {
    std::optional<State>& pin = records_[entity].pin;
    EXPECT_EQ(world.unpin(entity), std::exchange(pin, {}).has_value());
    if (one_in(2)) world.pin(entity, *(pin = static_cast<State>(random_.below(3))));
  }

  void upset() {
    std::vector<Entity> focuses;
    world.each<swath::With<Player>>([&](Entity entity) { focuses.push_back(entity); });
    swath::Profile& profile = world.profile<Npc>();
    switch (focuses.empty() ? 0 : random_.below(7)) {
      case 0:
        return spawn_focus();
      case 1:
        return toggle<Player>(focuses.front());
      case 2:
        world.set(focuses.back(), anywhere());
        return;
      case 3:
        profile = {30 + spread(30), 80 + spread(60), profile.interval, 3 + spread(6)};
        return;
      case 4:
        profile.interval = 1 + random_.below(7U);
        return;
      case 5:
        return world.each([&](Position& position, const Npc&) { position = beside(position, 10); });
      default:
        world.resource<Gate>().open ^= true;
    }
  }

  [[nodiscard]] State by_distance(Entity entity, const std::vector<Position>& focuses) const {
    const swath::Profile* profile = world.has<Ghost>(entity)     ? &world.profile<Ghost>()
                                    : world.has<Vehicle>(entity) ? &world.profile<Vehicle>()
                                    : world.has<Npc>(entity)     ? &world.profile<Npc>()
                                                                 : nullptr;
    const auto at = world.get<Position>(entity);
    const State state = records_.at(entity).state;
    if (profile == nullptr || !at) return State::active;
    if (focuses.empty()) return state;
    const auto within = [&](float border, bool inside) {
      const float reach = border + (inside ? profile->margin : 0);
      return std::ranges::any_of(focuses, [&](Position focus) {
        const Position gap{at->x - focus.x, at->y - focus.y, at->z - focus.z};
        return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z < reach * reach;
      });
    };
    if (within(profile->dormant, state == State::active)) return State::active;
    return within(profile->unloaded, state != State::unloaded) ? State::dormant : State::unloaded;
  }

  [[nodiscard]] State expected(Entity entity, const std::vector<Position>& focuses) const {
    for (std::set<Entity> passed; passed.insert(entity).second;) {
      if (const auto pin = records_.at(entity).pin) return *pin;
      const auto mounts = world.targets<Riding>(entity);
      if (mounts.empty()) return by_distance(entity, focuses);
      entity = mounts.front().entity;
    }
    return State::active;
  }

  void step(float dt) {
    std::vector<Position> focuses;
    world.each<swath::With<Player>>([&](const Position& position) { focuses.push_back(position); });
    std::multiset<std::tuple<Entity, State, State>> transitions;
    for (const auto& [entity, record] : records_) {
      if (const State state = expected(entity, focuses); state != record.state) {
        transitions.emplace(entity, record.state, state);
      }
    }
    for (const auto& [entity, from, to] : transitions) {
      records_[entity].state = to;
      records_[entity].since = world.time().tick;
    }

    if (shrinks) world.shrink();
    world.resource<Totals>().stepped = 0;
    world.tick(dt);
    const auto start = std::ssize(history);
    for (const StateChanged& event : world.events<StateChanged>()) {
      history.emplace_back(event.entity, event.from, event.to);
    }
    ASSERT_EQ(std::multiset(history.begin() + start, history.end()), transitions) << "tick " << world.time().tick;
    for (auto& [entity, record] : records_) {
      accrue(record, dt);
      check(entity, record);
    }
    if (one_in(2)) run_by_hand();
  }

  void accrue(Record& record, float dt) const {
    record.due.always += dt;
    (record.state == State::unloaded ? record.due.far : record.due.loaded) += dt;
    if (record.state == State::unloaded) return;
    record.due.stepped += world.resource<Totals>().stepped;
    record.due.gated += world.resource<Gate>().open ? dt : 0;
  }

  void run_by_hand() {
    world.run(Phase::manual);
    for (auto& [entity, record] : records_) record.due.by_hand += record.state != State::unloaded ? world.time().dt : 0;
  }

  void check(Entity entity, const Record& record) const {
    ASSERT_EQ(world.state(entity), record.state) << entity;
    ASSERT_EQ(world.state_since(entity), record.since) << entity;
    const Paid paid = *world.get<Paid>(entity);
    ASSERT_NEAR(paid.full + paid.cheap, paid.loaded, rounding) << entity;
    ASSERT_LE(paid.asleep - paid.cheap, record.due.far + rounding) << entity;
    ASSERT_GE(paid.asleep - paid.cheap, paid.far - rounding) << entity;
    for (const auto field : {&Paid::loaded, &Paid::always, &Paid::far}) {
      const double owed = record.due.*field - paid.*field;
      ASSERT_GE(owed, -rounding) << entity;
      // Each change of standing may put its turn off again.
      ASSERT_LE(owed, record.state == State::active && field != &Paid::far ? rounding : 4 * longest_wait) << entity;
    }
  }

  swath::Random random_;
  std::map<Entity, Record> records_;
};

class RandomPlay : public testing::TestWithParam<int> {};

TEST_P(RandomPlay, StatesFollowTheRulesAndNoTimeIsLostOrDoubled) {
  Game game(static_cast<std::uint64_t>(GetParam()), GetParam());
  game.play(150);
  game.settle_up();
  EXPECT_GT(game.history.size(), 300U);
}

INSTANTIATE_TEST_SUITE_P(Focuses, RandomPlay, testing::Values(0, 1, 3, 12));

TEST(Determinism, NeitherTuningNorDerivedDataChangesTheOrderOfAnything) {
  Game tuned(7, 5);
  Game plain(7, 5, {.plain = true});
  plain.shrinks = true;
  const auto outcome = [](Game& game) {
    game.play(50);
    std::vector<std::tuple<Entity, double, double>> rows;
    game.world.each([&](Entity entity, const Paid& paid) { rows.emplace_back(entity, paid.loaded, paid.always); });
    return std::pair(game.history, rows);
  };
  EXPECT_EQ(outcome(tuned), outcome(plain));
}

TEST(Determinism, ARestoredWorldKeepsStatesTurnsAndOwedTime) {
  Game original(3, 4);
  Game restored(4, 2);
  for (const int ticks : {1, 17, 30, 25}) {
    restored.play(3);
    restored.follow(original);
    original.play(ticks);
    restored.play(ticks);
    EXPECT_EQ(restored.history, original.history);
    EXPECT_EQ(restored.world.hash(), original.world.hash());
  }
  restored.settle_up();
}

}  // namespace
}  // namespace realm
