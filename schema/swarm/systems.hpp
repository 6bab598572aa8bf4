#pragma once

#include <swarm/world.hpp>

#include "rules.hpp"

namespace swarm::systems {

using swath::Entity;

inline void fly(Position& position, const Velocity& velocity, const swath::Time& time) {
  position.x += velocity.x * time.dt;
  position.y += velocity.y * time.dt;
}

inline void flock(Entity self, Velocity& velocity, const Position& position, const Nearby& nearby,
                  const swath::Lookup<Velocity>& courses, const swath::Time& time) {
  Flocking flocking(position);
  nearby.on(Layer::enemy).within(position, sight, [&](const Nearby::Hit& hit) {
    if (hit.entity == self) return;
    courses.read(hit.entity, [&](const Velocity& course) { flocking.see({hit.position.x, hit.position.y}, course); });
  });
  velocity = flocking.steer(velocity, time.dt);
}

inline void shoot(Turret& turret, const Position& position, const Nearby& nearby, Commands& commands,
                  const swath::Time& time) {
  turret.reload -= time.dt;
  if (turret.reload > 0) return;
  turret.reload = reload_time;
  nearby.on(Layer::enemy).nearest(position, 1, [&](const Nearby::Hit& hit) {
    if (hit.distance2 > turret_range * turret_range) return;
    commands.spawn(position, aim(position, {hit.position.x, hit.position.y}), bolt_body, Bolt{});
  });
}

inline void fade(Entity self, Bolt& bolt, Commands& commands, const swath::Time& time) {
  bolt.life -= time.dt;
  if (bolt.life <= 0) commands.despawn(self);
}

inline void strike(const Nearby& nearby, swath::Sender<Damage>& damage, Commands& commands) {
  nearby.pairs(Layer::bolt, Layer::enemy, 0, [&](Entity bolt, Entity enemy) {
    damage.send({.victim = enemy, .amount = 1});
    commands.despawn(bolt);
  });
}

inline void hurt(const Damage& damage, Health& health) { health.hp -= damage.amount; }

inline void die(Entity self, const Health& health, const Position& position, Score& score, Commands& commands) {
  if (health.hp > 0) return;
  ++score.kills;
  commands.despawn(self);
  commands.spawn(rim_opposite(position), Velocity{}, enemy_body, Health{});
}

inline void cull(const Nearby& nearby, Viewport& view) {
  view.visible.clear();
  nearby.in_box({view.left, view.bottom}, {view.right, view.top}, [&](Entity seen) { view.visible.push_back(seen); });
}

}  // namespace swarm::systems
