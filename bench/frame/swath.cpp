#include <cstddef>

#include "spawn.hpp"

namespace frame {
namespace {

World populated(int count) {
  World world{{.threads = bench::threads()}};
  each_creature(count, [&](const Creature& creature) { spawn(world, creature); });
  return world;
}

class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) : world_(populated(count)) {}

  void step() override { world_.tick(sixtieth.dt); }
  bench::Checksum checksum() override {
    return sum_up([&](auto visit) { world_.each(visit); });
  }

 protected:
  World& world() { return world_; }

 private:
  World world_;
};

class ThroughEach : public Ticking {
 public:
  using Ticking::Ticking;

  void step() override {
    each_system([&](auto system) { world().each(system); });
  }
};

double bytes_beyond_fields_per_entity() {
  std::size_t fields = 0;
  each_creature(medium.size, [&](const Creature& creature) { fields += creature.field_bytes(); });
  World world = populated(medium.size);
  world.tick(sixtieth.dt);
  return (static_cast<double>(world.memory_usage()) - static_cast<double>(fields)) / medium.size;
}

const bool entered = bench::enter<Ticking>(bench::swath_side, tiny, small, medium, large) &&
                     bench::enter<ThroughEach>(bench::swath_side, through_each) &&
                     bench::enter_bytes("frame/overhead per entity", 24, bytes_beyond_fields_per_entity);

}  // namespace
}  // namespace frame
