// Flecs stores hierarchies in two ways. Its manual advises `Parent` for small families and `ChildOf` for large ones.
#include "harness/flecs.hpp"

#include "workload.hpp"

namespace family {
namespace {

class Scene {
 public:
  using Handle = flecs::entity;

  Handle root() { return world_.entity().set(Global{}); }
  static Global global(Handle entity) { return entity.get<Global>(); }
  static void despawn(Handle entity) { entity.destruct(); }
  std::size_t size() { return static_cast<std::size_t>(world_.count<Global>()); }

 protected:
  flecs::world& world() { return world_; }
  void drift() {
    bench::run(roots_, [](Global& global) { systems::drift(global, second); });
  }

 private:
  flecs::world world_;
  flecs::query<Global> roots_ = world_.query_builder<Global>().without<Local>().cached().build();
};

/// One table for each parent's children, visited in order of depth.
class WithPairs : public Scene {
 public:
  Handle child(Handle parent, const Local& local) {
    if (parent != last_parent_) {
      last_parent_ = parent;
      table_ = ecs_table_add_id(world(), nodes_, ecs_pair(flecs::ChildOf, parent.id()));
    }
    const Handle entity{world(), ecs_new_w_table(world(), table_)};
    entity.get_mut<Local>() = local;
    return entity;
  }

  void tick() {
    drift();
    children_.run([](flecs::iter& it) {
      while (it.next()) {
        const auto visit = [parent = it.field<const Global>(2)[0]](Global& global, const Local& local) {
          systems::propagate(global, local, parent);
        };
        bench::loop(it.count(), visit, &it.field<Global>(0)[0], &it.field<const Local>(1)[0]);
      }
    });
  }

 private:
  ecs_table_t* nodes_ =
      ecs_table_add_id(world(), ecs_table_add_id(world(), nullptr, world().id<Global>()), world().id<Local>());
  Handle last_parent_;
  ecs_table_t* table_ = nullptr;
  flecs::query<Global, const Local, const Global> children_ =
      world().query_builder<Global, const Local, const Global>().term_at(2).parent().cascade().cached().build();
};

/// One table for each depth.
class WithParents : public Scene {
 public:
  Handle child(Handle parent, const Local& local) {
    return world().entity(flecs::Parent{parent}).set(local).set(Global{});
  }

  void tick() {
    drift();
    bench::run(children_, [raw = world().c_ptr(), id = world().id<Global>().raw_id()](
                              Global& global, const Local& local, const flecs::Parent& parent) {
      systems::propagate(global, local, *static_cast<const Global*>(ecs_get_id(raw, parent.value, id)));
    });
  }

 private:
  flecs::query<Global, const Local, const flecs::Parent> children_ =
      world()
          .query_builder<Global, const Local, const flecs::Parent>()
          .group_by(flecs::ParentDepth)
          .query_flags(EcsQueryGroupByOrdered)
          .cached()
          .build();
};

const bool entered = bench::enter<Ticking<WithPairs, ternary>>(flecs_pairs, deep) &&
                     bench::enter<Ticking<WithParents, ternary>>(flecs_parents, deep) &&
                     bench::enter<Ticking<WithPairs, star>>(flecs_pairs, flat) &&
                     bench::enter<Lifetime<WithPairs>>(flecs_pairs, lifetime);

}  // namespace
}  // namespace family
