#pragma once

#include <cmath>

#include <kinds/world.hpp>

namespace kinds::systems {

inline void launch(swath::Entity bird, Motion& motion, swath::Random& random, Commands& commands) {
  motion.velocity.y = 1 + 3 * random.unit();
  commands.remove<Grounded>(bird);
}

inline void fall(Motion& motion, const Wind* wind, const swath::Time& time) {
  motion.velocity.y -= 9.81F * time.dt;
  if (wind != nullptr) motion.velocity.x += wind->push * time.dt;
}

inline void drag(Motion& motion, const swath::Time& time) {
  const auto& v = motion.velocity;
  motion.velocity /= 1 + 0.3F * time.dt * std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

inline void fly(Place& place, const Motion& motion, const swath::Time& time) { place.at += motion.velocity * time.dt; }

inline void bounce(Place& place, Motion& motion) {
  if (std::abs(place.at.x) > 1) {
    place.at.x *= 0.99F;
    motion.velocity.x *= -0.7F;
  }
}

inline void spin(Motion& motion, swath::Random& random) { motion.spin = motion.spin * 0.9 + random.unit() / 3.0; }

inline void aim(swath::Entity hawk, const Roost& roost, swath::Random& random, Commands& commands) {
  commands.relate(hawk, roost.birds[random.below(roost.birds.size())], Chases{});
}

inline void chase(Chases& chases, Place& place, const Place& prey, const swath::Time& time) {
  chases.seconds += time.dt;
  place.at += (prey.at - place.at) * 0.1F;
}

inline void collide(swath::Entity hawk, swath::Entity prey, const Chases& chases, const Motion& motion,
                    swath::Sender<Strike>& strikes, Commands& commands) {
  if (chases.seconds < 0.1F) return;
  strikes.send({.victim = prey, .force = static_cast<float>(motion.spin)});
  commands.unrelate<Chases>(hawk, prey);
}

inline void hurt(const Strike& strike, Stamina& stamina, Tally& tally) {
  stamina.left = stamina.left * 0.9F - strike.force;
  tally.damage += strike.force;
  ++tally.strikes;
}

inline void count_escapes(Tally& tally) { ++tally.escapes; }

inline void heal(Stamina& stamina) {
  stamina.left += 0.1F;
  stamina.mood = stamina.left < 0 ? Mood::alert : Mood::calm;
}

inline void land(swath::Entity bird, const Place& place, Commands& commands) {
  if (place.at.y < 0) commands.set(bird, Grounded{});
}

}  // namespace kinds::systems
