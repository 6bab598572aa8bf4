#include "harness/serial_share.hpp"
#include "workload.hpp"

namespace swarm {
namespace {

class Game {
 public:
  void spawn(auto... parts) { world_.spawn(parts...); }
  void tick(float dt) { world_.tick(dt); }
  [[nodiscard]] std::size_t kills() const { return world_.resource<Score>().kills; }
  [[nodiscard]] std::size_t visible() const { return world_.resource<Viewport>().visible.size(); }

 private:
  World world_{{.threads = bench::threads(), .executor = bench::executor}};
};

const bool entered = bench::enter<Playing<Game>>(bench::swath_side, whole_tick) &&
                     bench::enter_percent("swarm/serial share", 10, bench::serial_percent<Playing<Game>, whole_tick>);

}  // namespace
}  // namespace swarm
