#include "workload.hpp"

namespace churn {
namespace {

class Store {
 public:
  using Handle = swath::Entity;

  explicit Store(int /*count*/) {}

  Handle spawn(std::uint32_t /*number*/, const Values& values) {
    return world_.spawn(values.position, values.velocity, values.body, values.health);
  }
  void despawn(Handle entity) { world_.despawn(entity); }
  bool alive(Handle entity) { return world_.alive(entity); }
  void add(Handle entity, const auto& component) { world_.set(entity, component); }
  template <class Component>
  void remove(Handle entity) {
    world_.remove<Component>(entity);
  }
  template <class Component>
  bool has(Handle entity) {
    return world_.has<Component>(entity);
  }
  Position position(Handle entity) { return world_.get<Position>(entity).value_or(Position{}); }

 private:
  frame::World world_;
};

const bool entered = enter<Store>(bench::swath_side);

}  // namespace
}  // namespace churn
