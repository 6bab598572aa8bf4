// Two peers play schema/duel over a slow link. Each guesses the other's input, and when the real one turns out to
// differ, goes back and simulates again. For every tick whose inputs both have, their hashes must be the same.
#include <array>
#include <cstddef>
#include <cstdint>
#include <duel/world.hpp>
#include <iostream>
#include <vector>

namespace {

constexpr std::size_t ticks = 600;
constexpr std::size_t longest_delay = 7;

using Inputs = std::vector<duel::Input>;  // by tick

class Peer {
 public:
  explicit Peer(std::size_t player) : player_(player) {}

  void play(duel::Input input) {
    own_.push_back(input);
    simulate();
  }

  /// Takes the other player's next input.
  void receive(duel::Input input) {
    const std::size_t tick = theirs_.size();
    const duel::Input guess = their_input(tick);
    theirs_.push_back(input);
    if (input.climb != guess.climb || input.fire != guess.fire) {
      world.restore(before(tick));
      simulate();
      ++rollbacks;
    }
    final_hashes.push_back(before(tick + 1).hash());
  }

  duel::World world{{.seed = 7}};
  std::vector<std::uint64_t> final_hashes;
  int rollbacks = 0;

 private:
  swath::Snapshot& before(std::size_t tick) { return history_[tick % history_.size()]; }

  /// The guess is that they hold what they last pressed.
  [[nodiscard]] duel::Input their_input(std::size_t tick) const {
    if (tick < theirs_.size()) return theirs_[tick];
    return theirs_.empty() ? duel::Input{} : theirs_.back();
  }

  void simulate() {
    for (std::size_t tick = world.time().tick; tick < own_.size(); ++tick) {
      auto& inputs = world.resource<duel::Controls>().players;
      inputs[player_] = own_[tick];
      inputs[1 - player_] = their_input(tick);
      world.tick(1.0F / 60);
      world.snapshot(before(tick + 1));
    }
  }

  std::size_t player_;
  Inputs own_;
  Inputs theirs_;
  std::vector<swath::Snapshot> history_{longest_delay + 2, world.snapshot()};
};

Inputs press_at_random(swath::Random& random) {
  Inputs inputs;
  for (duel::Input held; inputs.size() < ticks; inputs.push_back(held)) {
    if (random.below(10) == 0) held = {static_cast<std::int8_t>(random.below(3) - 1), random.below(3) == 0};
  }
  return inputs;
}

}  // namespace

int main() {
  swath::Random random{1};
  const std::array inputs{press_at_random(random), press_at_random(random)};
  std::array peers{Peer{0}, Peer{1}};

  for (std::size_t now = 0; now < ticks + longest_delay; ++now) {
    for (const std::size_t player : {0U, 1U}) {
      Peer& peer = peers[player];
      if (now < ticks) peer.play(inputs[player][now]);
      // Packets come in order, some on time and none later than the longest delay.
      for (std::size_t sent = peer.final_hashes.size(); sent <= now && sent < ticks; ++sent) {
        if (now - sent < longest_delay && random.below(2) == 0) break;
        peer.receive(inputs[1 - player][sent]);
      }
    }
  }

  if (peers[0].final_hashes != peers[1].final_hashes) {
    const auto difference = swath::first_difference(peers[0].world, peers[1].world);
    std::cerr << "desync: " << (difference ? difference->message : "it has healed since") << '\n';
    return 1;
  }
  std::cout << "after " << peers[0].rollbacks << " and " << peers[1].rollbacks << " rollbacks, the peers agree on "
            << peers[0].final_hashes.size() << " hashes\n";
  peers[0].world.each([](const duel::Ship& ship) {
    std::cout << "player " << ship.player + 1 << " was hit " << ship.hits << " times\n";
  });
}
