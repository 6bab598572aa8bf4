// `swarm`: the whole tick of the example. Flocks thicken as they go, so every measurement starts a new game.
//
// A side supplies a game with `spawn(parts...)`, `tick(dt)`, `kills()` and `visible()`.
#pragma once

#include <optional>

#include "../../schema/swarm/systems.hpp"
#include "harness/harness.hpp"
#include "harness/random.hpp"

namespace swarm {

inline constexpr int timed_ticks = 30;

// Neighbours come in another order on each side, so the sums round differently and the games drift apart.
inline constexpr bench::Row whole_tick{.name = "swarm/20000",
                                       .targets = {{{"EnTT", 2}}},
                                       .tolerance = 0.05,
                                       .operations = timed_ticks,
                                       .two_threads = bench::no_slower};

template <class Game>
class Playing : public bench::Side {
 public:
  explicit Playing(int /*size*/) {}

  void prepare() override {
    bench::Random random{1};
    game_.emplace();
    populate([&] { return random.unit(); }, [&](auto... parts) { game_->spawn(parts...); });
    play(5);
  }

  void step() override { play(timed_ticks); }

  bench::Checksum checksum() override {
    return {static_cast<double>(game_->kills()), static_cast<double>(game_->visible())};
  }

 private:
  void play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) game_->tick(1.0F / 60);
  }

  std::optional<Game> game_;
};

}  // namespace swarm
