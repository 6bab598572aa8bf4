#include <entt/entity/registry.hpp>
#include <tuple>
#include <type_traits>

#include "workload.hpp"

namespace churn {
namespace {

/// Keeps the storages at hand, which spares a look-up in the registry on each call. Groups would only slow it.
template <class... Components>
class Store {
 public:
  using Handle = entt::entity;

  explicit Store(int /*count*/) {}

  Handle spawn(std::uint32_t /*number*/, const Values& values) {
    const Handle entity = registry_.create();
    add(entity, values.position);
    add(entity, values.velocity);
    add(entity, values.body);
    add(entity, values.health);
    return entity;
  }
  void despawn(Handle entity) { registry_.destroy(entity); }
  bool alive(Handle entity) { return registry_.valid(entity); }
  template <class Component>
  void add(Handle entity, const Component& component) {
    if constexpr (std::is_empty_v<Component>) {
      storage<Component>().emplace(entity);
    } else {
      storage<Component>().emplace(entity, component);
    }
  }
  template <class Component>
  void remove(Handle entity) {
    storage<Component>().erase(entity);
  }
  template <class Component>
  bool has(Handle entity) {
    return storage<Component>().contains(entity);
  }
  Position position(Handle entity) { return storage<Position>().get(entity); }

 private:
  template <class Component>
  entt::storage_for_t<Component>& storage() {
    return std::get<entt::storage_for_t<Component>&>(storages_);
  }

  entt::registry registry_;
  std::tuple<entt::storage_for_t<Components>&...> storages_{registry_.storage<Components>()...};
};

const bool entered = enter<Store<Position, Velocity, Body, Health, Poison, Shield, Stunned>>("EnTT");

}  // namespace
}  // namespace churn
