#include "harness/flecs.hpp"

#include "workload.hpp"

namespace orbits {
namespace {

template <int threads>
class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) {
    each_moon(count, [&](const Moon& moon) { world_.entity().set(moon); });
    world_.system<Moon>().multi_threaded().run([](flecs::iter& it) {
      while (it.next()) bench::loop(it.count(), [](Moon& moon) { systems::integrate(moon); }, &it.field<Moon>(0)[0]);
    });
    world_.set_threads(threads);
  }

  void step() override { world_.progress(1); }
  bench::Checksum checksum() override { return sum_up(world_); }

 private:
  flecs::world world_;
};

const bool entered =
    bench::enter<Ticking<1>>("Flecs", few, many) && bench::enter<Ticking<2>>("Flecs on two threads", few, many);

}  // namespace
}  // namespace orbits
