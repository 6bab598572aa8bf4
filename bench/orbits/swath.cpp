#include "workload.hpp"

namespace orbits {
namespace {

class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) {
    each_moon(count, [&](const Moon& moon) { world_.spawn(moon); });
  }

  void step() override { world_.tick(1); }
  bench::Checksum checksum() override { return sum_up(world_); }

 private:
  World world_{{.threads = bench::threads()}};
};

const bool entered = bench::enter<Ticking>(bench::swath_side, few, many);

}  // namespace
}  // namespace orbits
