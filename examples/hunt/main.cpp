// Predators and prey. The rules are in schema/hunt; this program sets the scene and reports on it.
#include <cstdint>
#include <hunt/world.hpp>
#include <iostream>

namespace {

/// Walks the relation from game code, to find the predator that has been after its prey for longest.
void print_longest_hunt(hunt::World& world) {
  swath::Entity predator;
  swath::Entity prey;
  std::uint32_t longest = 0;
  world.each_pair<hunt::Hunting>([&](swath::Entity source, swath::Entity target, const hunt::Hunting& hunting) {
    if (hunting.ticks <= longest) return;
    predator = source;
    prey = target;
    longest = hunting.ticks;
  });
  std::cout << predator << " has chased " << prey << " for " << longest
            << " ticks; hunters on that prey: " << world.sources<hunt::Hunting>(prey).size() << '\n';
}

}  // namespace

int main() {
  hunt::World world{{.seed = 7}};
  world.resource<hunt::Arena>() = {.predators = 500, .prey = 2000, .side = 20};

  for (int tick = 1; tick <= 1000; ++tick) {
    world.tick(1);
    if (tick % 100 == 0) std::cout << "tick " << tick << ": " << world.resource<hunt::Score>().catches << " catches\n";
  }
  print_longest_hunt(world);
}
