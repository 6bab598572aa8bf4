#include "workload.hpp"

namespace changes {
namespace {

class Store {
 public:
  using Handle = swath::Entity;

  Handle spawn(const Health& health) { return world_.spawn(health, Bar{}); }
  void modify(Handle entity, auto change) { world_.modify<Health>(entity, change); }
  void tick() { world_.tick(1); }
  Bar bar(Handle entity) { return world_.get<Bar>(entity).value_or(Bar{}); }

 private:
  World world_{{.threads = bench::threads()}};
};

const bool entered = bench::enter<Ticking<Store>>(bench::swath_side, small, large);

}  // namespace
}  // namespace changes
