// `changes`: game code heals 100 scattered entities, and then a system visits just those.
//
// A side supplies a store with a `Handle` type, `spawn(health)`, `modify(e, fn)`, `tick()` and `bar(e)`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "harness/harness.hpp"
#include "harness/random.hpp"
#include "systems.hpp"

namespace changes {

inline constexpr std::size_t changes_per_tick = 100;

constexpr bench::Row row(std::string_view name, int size) {
  return {.name = name,
          .size = size,
          .targets = {{{"EnTT", 2}}},
          .checked_steps = 150,
          .batch = 50,
          .two_threads = bench::no_slower};
}

inline constexpr bench::Row small = row("changes/100 of 10000", 10'000);
inline constexpr bench::Row large = row("changes/100 of 1000000", 1'000'000);

template <class Store>
class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) : turns_(static_cast<std::size_t>(count)) {
    for (const std::uint32_t turn : bench::shuffled(turns_.size())) turns_[turn] = store_.spawn({.hp = 1, .max = 128});
    store_.tick();
  }

  void step() override {
    for (std::size_t turn = next_; turn < next_ + changes_per_tick; ++turn) {
      store_.modify(turns_[turn], [](Health& health) { health.hp = health.hp < health.max ? health.hp + 1 : 1; });
    }
    next_ = (next_ + changes_per_tick) % turns_.size();
    store_.tick();
  }

  bench::Checksum checksum() override {
    double filled = 0;
    double redraws = 0;
    for (const auto entity : turns_) {
      const Bar bar = store_.bar(entity);
      filled += bar.filled;
      redraws += bar.redraws;
    }
    return {filled, redraws};
  }

 private:
  Store store_;
  std::vector<typename Store::Handle> turns_;  // a whole number of ticks long
  std::size_t next_ = 0;
};

}  // namespace changes
