#pragma once

#include <cmath>
#include <duel/world.hpp>

namespace duel::systems {

inline constexpr float ship_size = 1;

inline void launch(Commands& commands) {
  commands.spawn(Ship{.player = 0}, Position{.x = -5}, Velocity{});
  commands.spawn(Ship{.player = 1}, Position{.x = 5}, Velocity{});
}

inline void steer(const Ship& ship, const Position& position, Velocity& velocity, const Controls& controls,
                  swath::Random& random, Commands& commands) {
  const Input input = controls.players[ship.player];
  velocity.y = 4 * static_cast<float>(input.climb) - position.y;
  if (!input.fire) return;
  const float ahead = position.x < 0 ? 1 : -1;
  commands.spawn(Shot{}, Position{position.x + 2 * ship_size * ahead, position.y},
                 Velocity{20 * ahead, 4 * random.unit() - 2});
}

inline void move(Position& position, const Velocity& velocity, const swath::Time& time) {
  position.x += velocity.x * time.dt;
  position.y += velocity.y * time.dt;
}

inline void strike(swath::Entity self, Shot& shot, const Position& position, const Ships& ships,
                   swath::Sender<Hit>& hits, Commands& commands) {
  bool spent = --shot.ticks_left == 0;
  ships.each([&](swath::Entity ship, const Position& target) {
    if (std::abs(target.x - position.x) > ship_size || std::abs(target.y - position.y) > ship_size) return;
    hits.send({ship});
    spent = true;
  });
  if (spent) commands.despawn(self);
}

inline void suffer(Ship& ship) { ++ship.hits; }

}  // namespace duel::systems
