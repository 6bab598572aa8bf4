// The links are components that hold their targets' handles. Nothing keeps a reverse index or cleans up after them.
#include <entt/entity/registry.hpp>
#include <vector>

#include "workload.hpp"

namespace links {
namespace {

template <class Link>
struct Pair {
  entt::entity target;
  Link link;
};

using Springs = std::vector<Pair<Spring>>;

class Web {
 public:
  using Handle = entt::entity;

  Handle spawn(const Position& position) {
    const Handle entity = registry_.create();
    positions_.emplace(entity, position);
    registry_.emplace<Velocity>(entity);
    return entity;
  }
  template <class Tag>
  void tag(Handle entity, Tag /*mark*/) {
    registry_.emplace<Tag>(entity);
  }
  void relate(Handle source, Handle target, Spring spring) {
    registry_.get_or_emplace<Springs>(source).push_back({target, spring});
  }
  void relate(Handle source, Handle target, Leash leash) { registry_.emplace<Pair<Leash>>(source, target, leash); }

  /// A world holds one kind of link, whose group can therefore own everything.
  void tick() {
    if (registry_.storage<Springs>().empty()) {
      registry_.group<Pair<Leash>, Velocity, Position>().each([&](auto& pair, Velocity& velocity, Position& own) {
        systems::pull_leashes(pair.link, velocity, own, positions_.get(pair.target));
      });
    } else {
      registry_.group<Springs, Velocity, Position>().each([&](Springs& springs, Velocity& velocity, Position& own) {
        for (const auto& [target, spring] : springs)
          systems::pull_springs(spring, velocity, own, positions_.get(target));
      });
    }
  }
  Velocity velocity(Handle entity) { return registry_.get<Velocity>(entity); }

 private:
  entt::registry registry_;
  entt::storage_for_t<Position>& positions_ = registry_.storage<Position>();
};

const bool entered = enter<Web>("EnTT");

}  // namespace
}  // namespace links
