#pragma once

#include <frame/world.hpp>

namespace frame::systems {

inline void accelerate(Velocity& velocity, const Body& body, const swath::Time& time) {
  velocity.x += body.ax * time.dt;
  velocity.y += body.ay * time.dt;
  velocity.z += body.az * time.dt;
}

inline void drag(Velocity& velocity, const Body& body, const swath::Time& time) {
  const float kept = 1 - body.drag * time.dt;
  velocity.x *= kept;
  velocity.y *= kept;
  velocity.z *= kept;
}

inline void move(Position& position, const Velocity& velocity, const swath::Time& time) {
  position.x += velocity.x * time.dt;
  position.y += velocity.y * time.dt;
  position.z += velocity.z * time.dt;
}

inline void bounce(Position& position, Velocity& velocity, const Body& body) {
  if (position.y < 0) {
    position.y = -position.y;
    velocity.y = -velocity.y * body.bounce;
  }
}

inline void poison(Health& health, Poison& dose, const swath::Time& time) {
  if (dose.left > 0) {
    health.hp -= dose.dps * time.dt;
    dose.left -= time.dt;
  }
}

inline void regenerate(Health& health, const swath::Time& time) {
  const float healed = health.hp + health.regen * time.dt;
  health.hp = healed < health.max ? healed : health.max;
}

inline void animate(Sprite& sprite, const swath::Time& time) {
  sprite.time += sprite.rate * time.dt;
  if (sprite.time >= 1) {
    sprite.time -= 1;
    sprite.frame = sprite.frame + 1 < sprite.frames ? sprite.frame + 1 : 0;
  }
}

}  // namespace frame::systems
