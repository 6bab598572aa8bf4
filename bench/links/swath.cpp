#include "workload.hpp"

namespace links {
namespace {

class Web {
 public:
  using Handle = swath::Entity;

  Handle spawn(const Position& position) { return world_.spawn(position, Velocity{}); }
  void tag(Handle entity, auto mark) { world_.set(entity, mark); }
  void relate(Handle source, Handle target, auto link) { world_.relate(source, target, link); }
  void tick() { world_.tick(1); }
  Velocity velocity(Handle entity) { return world_.get<Velocity>(entity).value_or(Velocity{}); }

 private:
  World world_;
};

const bool entered = enter<Web>(bench::swath_side);

}  // namespace
}  // namespace links
