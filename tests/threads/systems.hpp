#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <hive/world.hpp>
#include <stdexcept>
#include <string>
#include <thread>

namespace hive {

/// Depends on the order of the calls.
inline void digest(std::uint64_t& state, std::uint64_t value) { state = (state ^ value) * 0x100000001b3 + 1; }

/// Lets two bodies find out that they are running at the same moment.
class Meeting {
 public:
  bool attend() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    ++arrived_;
    while (arrived_ < 2 && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    return arrived_ >= 2;
  }

 private:
  std::atomic<int> arrived_ = 0;
};

inline Meeting* meeting = nullptr;

namespace systems {

inline void wander(Place& place, swath::Random& random) {
  place.x += random.unit() - 0.5F;
  place.y += random.unit() - 0.5F;
}

inline void gather(swath::Entity bee, Nectar& nectar, swath::Random& random, swath::Sender<Buzz>& buzzes) {
  if (random.below(8) == 0) buzzes.send({bee, ++nectar.held});
}

inline void breed(swath::Entity bee, Age& age, const Queen* queen, swath::Random& random, Commands& commands) {
  if (++age.ticks > 5 && random.below(40) == 0) commands.despawn(bee);
  if (random.below(queen != nullptr ? 10 : 80) != 0) return;
  commands.relate(commands.spawn(Place{}, Nectar{}, Age{}), bee, Follows{});
}

inline void swarm(swath::Random& random, Commands& commands, swath::Sender<Buzz>& buzzes) {
  buzzes.send({commands.spawn(Place{random.unit(), 0}, Nectar{}, Age{}, Queen{}), 0});
}

inline void rest(swath::Entity bee, Tired& tired, Commands& commands) {
  if (--tired.left == 0) commands.remove<Tired>(bee);
}

inline void follow(Follows& follows, Place& place, const Place& leader) {
  place.x += (leader.x - place.x) / 4;
  if (leader.y > place.y) follows.gap = leader.y - place.y;
}

inline void deliver(swath::Entity bee, const Nectar& nectar, Commands& commands, swath::Sender<Buzz>& buzzes) {
  if (nectar.held % 2 == 0) return;
  commands.set(bee, Tired{nectar.held + 1});
  buzzes.send({bee, 100});
}

inline void welcome(swath::Entity bee, Born& born) { digest(born.digest, bee.bits()); }
inline void measure(swath::Entity bee, Gaps& gaps) { digest(gaps.digest, bee.bits()); }

inline void listen(const Buzz& buzz, Heard& heard) {
  digest(heard.digest, buzz.from.bits() + buzz.loudness);
  ++heard.count;
}

inline void probe(Probe& probe, const Orders& orders) {
  if (probe.number >= orders.throw_from) throw std::runtime_error(std::to_string(probe.number));
  probe.value /= 3;
}

inline void meet_left(Left& left) { left.met = meeting->attend(); }
inline void meet_right(Right& right) { right.met = meeting->attend(); }

}  // namespace systems
}  // namespace hive
