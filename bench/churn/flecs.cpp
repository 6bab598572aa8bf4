#include <flecs.h>

#include <tuple>
#include <type_traits>

#include "workload.hpp"

namespace churn {
namespace {

/// Registered through the C API: the C++ one would give these structs constructor hooks, which slow every move.
template <class Component>
struct Registered {
  explicit Registered(flecs::world& world) : id(ecs_new_low_id(world)) {
    if constexpr (!std::is_empty_v<Component>) {
      ecs_component_desc_t description{};
      description.entity = id;
      description.type.size = sizeof(Component);
      description.type.alignment = alignof(Component);
      ecs_component_init(world, &description);
    }
  }

  ecs_entity_t id;
};

template <class... Components>
class Store {
 public:
  using Handle = ecs_entity_t;

  explicit Store(int /*count*/) {
    for (const ecs_id_t sparse : {id<Shield>(), id<Stunned>()}) ecs_add_id(world_, sparse, EcsDontFragment);
    for (const ecs_id_t column : {id<Position>(), id<Velocity>(), id<Body>(), id<Health>()}) {
      table_ = ecs_table_add_id(world_, table_, column);
    }
  }

  /// Straight into the final table.
  Handle spawn(std::uint32_t /*number*/, const Values& values) {
    const Handle entity = ecs_new_w_table(world_, table_);
    at<Position>(entity) = values.position;
    at<Velocity>(entity) = values.velocity;
    at<Body>(entity) = values.body;
    at<Health>(entity) = values.health;
    return entity;
  }
  void despawn(Handle entity) { ecs_delete(world_, entity); }
  bool alive(Handle entity) { return ecs_is_alive(world_, entity); }
  template <class Component>
  void add(Handle entity, const Component& component) {
    if constexpr (std::is_empty_v<Component>) {
      ecs_add_id(world_, entity, id<Component>());
    } else {
      ecs_set_id(world_, entity, id<Component>(), sizeof component, &component);
    }
  }
  template <class Component>
  void remove(Handle entity) {
    ecs_remove_id(world_, entity, id<Component>());
  }
  template <class Component>
  bool has(Handle entity) {
    return ecs_has_id(world_, entity, id<Component>());
  }
  Position position(Handle entity) { return at<Position>(entity); }

 private:
  template <class Component>
  ecs_id_t id() {
    return std::get<Registered<Component>>(components_).id;
  }
  template <class Component>
  Component& at(Handle entity) {
    return *static_cast<Component*>(ecs_get_mut_id(world_, entity, id<Component>()));
  }

  flecs::world world_;
  std::tuple<Registered<Components>...> components_{Registered<Components>{world_}...};
  ecs_table_t* table_ = nullptr;
};

const bool entered = enter<Store<Position, Velocity, Body, Health, Poison, Shield, Stunned>>("Flecs");

}  // namespace
}  // namespace churn
