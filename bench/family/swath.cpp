#include "workload.hpp"

namespace family {
namespace {

class Scene {
 public:
  using Handle = swath::Entity;

  Handle root() { return world_.spawn(Global{}); }
  Handle child(Handle parent, const Local& local) {
    const Handle entity = world_.spawn(local, Global{});
    world_.relate(entity, parent, ChildOf{});
    return entity;
  }
  void tick() { world_.tick(second.dt); }
  Global global(Handle entity) { return world_.get<Global>(entity).value_or(Global{}); }
  void despawn(Handle entity) { world_.despawn(entity); }
  std::size_t size() { return world_.size(); }

 private:
  World world_{{.threads = bench::threads()}};
};

const bool entered = bench::enter<Ticking<Scene, ternary>>(bench::swath_side, deep) &&
                     bench::enter<Ticking<Scene, star>>(bench::swath_side, flat) &&
                     bench::enter<Lifetime<Scene>>(bench::swath_side, lifetime);

}  // namespace
}  // namespace family
