// EnTT has no relations, so both directions are components, kept in step by hand.
#include <entt/entity/registry.hpp>
#include <utility>
#include <vector>

#include "harness/random.hpp"
#include "workload.hpp"

namespace hunt {
namespace {

struct Pursuit {
  entt::entity prey;
  entt::entity next_hunter;
  Hunting hunting;
};

/// On hunted prey: the head of a list through `Pursuit::next_hunter`.
struct Hunters {
  entt::entity first = entt::null;
  std::uint32_t count = 0;
};

class Simulation {
 public:
  explicit Simulation(const Arena& arena) : arena_(arena) {
    for (std::uint32_t count = 0; count < arena.predators; ++count) {
      const entt::entity predator = registry_.create();
      positions_.emplace(predator, anywhere(arena, random_));
      registry_.emplace<Velocity>(predator, first_velocity);
      registry_.emplace<Predator>(predator);
    }
    for (std::uint32_t place = 0; place < arena.prey; ++place) herd_.push_back(spawn({place}));
  }

  void tick(float dt) {
    const swath::Time time{.dt = dt};
    registry_.group<Position, Velocity>().each(
        [&](Position& position, const Velocity& velocity) { systems::move(position, velocity, time); });
    for (const entt::entity predator : registry_.view<Predator>(entt::exclude<Pursuit>)) acquire(predator);
    registry_.group<Pursuit>(entt::get<Velocity, Position>)
        .each([&](Pursuit& pursuit, Velocity& velocity, const Position& position) {
          systems::pursue(pursuit.hunting, velocity, position, positions_.get(pursuit.prey));
        });
    for (const Hunters& hunters : hunters_) score_.alerts += hunters.count;
    for (const Pursuit& pursuit : pursuits_) {
      if (pursuit.hunting.distance <= reach) caught_.push_back(pursuit.prey);
    }
    for (const entt::entity prey : caught_) seize(prey);
    caught_.clear();
  }

  Score& score() { return score_; }

 private:
  entt::entity spawn(Prey prey) {
    const entt::entity entity = registry_.create();
    positions_.emplace(entity, anywhere(arena_, random_));
    registry_.emplace<Prey>(entity, prey);
    return entity;
  }

  void acquire(entt::entity predator) {
    const entt::entity prey = herd_[random_.below(herd_.size())];
    Hunters& hunters = hunters_.contains(prey) ? hunters_.get(prey) : hunters_.emplace(prey);
    ++hunters.count;
    pursuits_.emplace(predator, prey, std::exchange(hunters.first, predator), Hunting{});
  }

  void seize(entt::entity victim) {
    if (!registry_.valid(victim)) return;
    for (entt::entity hunter = hunters_.get(victim).first; hunter != entt::null;) {
      pursuits_.erase(std::exchange(hunter, pursuits_.get(hunter).next_hunter));
      systems::tally(score_);
    }
    const Prey prey = registry_.get<Prey>(victim);
    registry_.destroy(victim);
    herd_[prey.place] = spawn(prey);
    ++score_.catches;
  }

  Arena arena_;
  Score score_{};
  bench::Random random_{7};
  std::vector<entt::entity> herd_;
  std::vector<entt::entity> caught_;
  entt::registry registry_;
  entt::storage_for_t<Position>& positions_ = registry_.storage<Position>();
  entt::storage_for_t<Pursuit>& pursuits_ = registry_.storage<Pursuit>();
  entt::storage_for_t<Hunters>& hunters_ = registry_.storage<Hunters>();
};

const bool entered = bench::enter<Ticking<Simulation>>("EnTT", small, large);

}  // namespace
}  // namespace hunt
