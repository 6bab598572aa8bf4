// `hunt`: one tick of schema/hunt, with four prey for each predator.
//
// A side supplies a simulation, constructed from an `Arena`, with `tick(dt)` and `score()`.
#pragma once

#include <cmath>
#include <cstdint>

#include "harness/harness.hpp"
#include "systems.hpp"

namespace hunt {

// The sides draw different random numbers, so only their rates can agree. Each row checks about 9,000 catches.
inline constexpr bench::Row small{.name = "hunt/500 x 2000",
                                  .size = 500,
                                  .targets = {{{"EnTT", 3}}},
                                  .checked_steps = 2000,
                                  .tolerance = 0.05,
                                  .batch = 50,
                                  .two_threads = bench::no_slower};
inline constexpr bench::Row large{.name = "hunt/50000 x 200000",
                                  .size = 50'000,
                                  .targets = {{{"EnTT", 6}}},
                                  .checked_steps = 200,
                                  .tolerance = 0.05,
                                  .two_threads = bench::no_slower};

inline Arena arena_for(int predators) {
  const auto count = static_cast<std::uint32_t>(predators);
  return {.predators = count, .prey = 4 * count, .side = 20 * std::sqrt(static_cast<float>(count) / 500)};
}

template <class Simulation>
class Ticking : public bench::Side {
 public:
  /// A chase in the large arena lasts 1,000 ticks, so long strides bring it to its steady state sooner. A stride
  /// shorter than twice the reach cannot jump over the prey.
  explicit Ticking(int predators) : simulation_(arena_for(predators)) {
    for (int tick = 0; tick < 200; ++tick) simulation_.tick(9);
    simulation_.tick(1);
    simulation_.score() = {};
  }

  void step() override { simulation_.tick(1); }

  bench::Checksum checksum() override {
    const Score& score = simulation_.score();
    return {static_cast<double>(score.catches), static_cast<double>(score.alerts),
            static_cast<double>(score.hunts_ended)};
  }

 private:
  Simulation simulation_;
};

}  // namespace hunt
