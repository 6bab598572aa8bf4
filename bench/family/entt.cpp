// The parent is a component, and an owning group is kept sorted by depth.
#include <entt/entity/registry.hpp>
#include <utility>

#include "workload.hpp"

namespace family {
namespace {

struct Parent {
  entt::entity entity;
  int depth;
};

struct Root {};

class Scene {
 public:
  using Handle = entt::entity;

  Handle root() {
    const Handle entity = registry_.create();
    globals_.emplace(entity);
    registry_.emplace<Root>(entity);
    return entity;
  }
  Handle child(Handle parent, const Local& local) {
    const Handle entity = registry_.create();
    const Parent* above = registry_.try_get<Parent>(parent);
    registry_.emplace<Parent>(entity, parent, above == nullptr ? 1 : above->depth + 1);
    registry_.emplace<Local>(entity, local);
    globals_.emplace(entity);
    sorted_ = false;
    return entity;
  }
  void tick() {
    const auto children = registry_.group<Global, Local, Parent>();
    if (!std::exchange(sorted_, true)) {
      // Siblings stay together, so that a parent is fetched from memory once.
      children.sort<Parent>(
          [](const Parent& a, const Parent& b) { return std::pair{a.depth, a.entity} < std::pair{b.depth, b.entity}; });
    }
    registry_.view<Root, Global>().each([](Global& global) { systems::drift(global, second); });
    children.each([&](Global& global, const Local& local, const Parent& parent) {
      systems::propagate(global, local, globals_.get(parent.entity));
    });
  }
  Global global(Handle entity) { return globals_.get(entity); }

 private:
  entt::registry registry_;
  entt::storage_for_t<Global>& globals_ = registry_.storage<Global>();
  bool sorted_ = true;
};

const bool entered =
    bench::enter<Ticking<Scene, ternary>>("EnTT", deep) && bench::enter<Ticking<Scene, star>>("EnTT", flat);

}  // namespace
}  // namespace family
