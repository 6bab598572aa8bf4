// Flecs' queries detect changes by whole tables. To know which entities changed takes an observer.
#include <flecs.h>

#include <vector>

#include "workload.hpp"

namespace changes {
namespace {

class Store {
 public:
  using Handle = flecs::entity;

  Store() {
    world_.observer().with<Health>().event(flecs::OnSet).each([this](Handle entity) { changed_.push_back(entity); });
  }

  Handle spawn(const Health& health) { return world_.entity().set(Bar{}).set(health); }
  static void modify(Handle entity, auto change) {
    change(entity.get_mut<Health>());
    entity.modified<Health>();
  }
  void tick() {
    for (const Handle entity : changed_) systems::redraw(entity.get<Health>(), entity.get_mut<Bar>());
    changed_.clear();
  }
  static Bar bar(Handle entity) { return entity.get<Bar>(); }

 private:
  std::vector<Handle> changed_;
  flecs::world world_;
};

const bool entered = bench::enter<Ticking<Store>>("Flecs", small, large);

}  // namespace
}  // namespace changes
