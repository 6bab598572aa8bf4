#include "workload.hpp"

namespace hunt {
namespace {

class Simulation {
 public:
  explicit Simulation(const Arena& arena) { world_.resource<Arena>() = arena; }

  void tick(float dt) { world_.tick(dt); }
  Score& score() { return world_.resource<Score>(); }

 private:
  World world_{{.threads = bench::threads()}};
};

const bool entered = bench::enter<Ticking<Simulation>>(bench::swath_side, small, large);

}  // namespace
}  // namespace hunt
