// What the tuned path promises about a whole simulation: the plain mode's bits, and no allocation.
#include <bit>
#include <cstdint>

#include "allocations.hpp"
#include "kinds_fixture.hpp"

namespace kinds {
namespace {

constexpr float frame = 1.0F / 60;

void populate(World& world, int birds) {
  world.resource<Roost>().birds = tabulate(birds, [&](int i) {
    const float x = static_cast<float>(i) / static_cast<float>(birds);
    const Entity bird = world.spawn(Place{{x, x * x, -x}}, Motion{{3 - 7 * x, x, 0.1F}, 0}, Stamina{});
    if (i % 4 == 0) world.set(bird, Hawk{});
    if (i % 3 == 1) world.set(bird, Wind{x});
    if (i % 200 > 130) world.set(bird, Gliding{});
    return bird;
  });
}

void fly(World& world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) world.tick(frame);
}

/// Everything that the simulation computes, in the order of iteration.
std::vector<std::uint64_t> bits_of(World& world) {
  std::vector<std::uint64_t> bits;
  const auto add = [&](auto... numbers) { (bits.push_back(std::bit_cast<std::uint64_t>(double{numbers})), ...); };
  world.each([&](Entity bird, const Place& place, const Motion& motion, const Stamina& stamina) {
    bits.push_back(bird.bits());
    add(place.at.x, place.at.y, place.at.z, motion.velocity.x, motion.velocity.y, motion.spin, stamina.left);
  });
  world.each_pair<Chases>([&](Entity hawk, Entity prey, const Chases& chases) {
    bits.insert(bits.end(), {hawk.bits(), prey.bits()});
    add(chases.seconds);
  });
  add(world.resource<Tally>().damage);
  return bits;
}

TEST(Tuning, GivesThePlainModesBitsAtEverySize) {
  for (const int birds : {1, 7, 63, 64, 65, 86, 257, 683, 2 * crowd}) {
    World tuned{{.seed = 7}};
    World plain{{.seed = 7, .plain = true}};
    for (World* world : {&tuned, &plain}) {
      populate(*world, birds);
      fly(*world, 30);
    }
    EXPECT_GT(tuned.resource<Tally>().strikes, 0U);
    EXPECT_TRUE(bits_of(tuned) == bits_of(plain)) << birds << " birds";
  }
}

TEST(Tuning, ASteadyTickAllocatesNothing) {
  const std::size_t at_start = allocations();
  World world;
  populate(world, 600);
  // Landing everything once takes the tables and the command buffer to their greatest size.
  for (const Entity bird : world.resource<Roost>().birds) world.set(bird, Grounded{});
  fly(world, 200);
  const std::size_t warmed_up = allocations();
  const Tally before = world.resource<Tally>();

  fly(world, 100);
  EXPECT_EQ(allocations(), warmed_up);
  EXPECT_GT(warmed_up, at_start);
  EXPECT_GT(world.resource<Tally>().escapes, before.escapes);
}

}  // namespace
}  // namespace kinds
