#include <entt/entity/mixin.hpp>
#include <entt/entity/registry.hpp>

#include "workload.hpp"

namespace changes {
namespace {

class Store {
 public:
  using Handle = entt::entity;

  Store() { changed_.on_construct<Health>().on_update<Health>(); }

  Handle spawn(const Health& health) {
    const Handle entity = registry_.create();
    healths_.emplace(entity, health);
    bars_.emplace(entity);
    return entity;
  }
  void modify(Handle entity, auto change) { healths_.patch(entity, change); }
  void tick() {
    for (const Handle entity : changed_) systems::redraw(healths_.get(entity), bars_.get(entity));
    changed_.clear();
  }
  Bar bar(Handle entity) { return bars_.get(entity); }

 private:
  entt::registry registry_;
  entt::storage_for_t<Health>& healths_ = registry_.storage<Health>();
  entt::storage_for_t<Bar>& bars_ = registry_.storage<Bar>();
  entt::storage_for_t<entt::reactive>& changed_ = registry_.storage<entt::reactive>();
};

const bool entered = bench::enter<Ticking<Store>>("EnTT", small, large);

}  // namespace
}  // namespace changes
