#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <ordinary/world.hpp>

namespace ordinary::systems {

inline void with_glm(Transform& transform, Motion& motion, const swath::Time& time) {
  const glm::vec3 heading = glm::normalize(motion.goal - transform.position);
  motion.velocity = glm::mix(motion.velocity, heading / motion.mass, 0.1F);
  transform.position += glm::clamp(motion.velocity, -10.0F, 10.0F) * time.dt;
}

inline void with_a_quaternion(const Transform& transform, Motion& motion) {
  motion.velocity += transform.rotation * glm::vec3(0, 0, 1) / motion.mass;
}

inline glm::vec3 limited(glm::vec3 vector, float most) {
  const float length = glm::length(vector);
  return vector * (length > most ? most / length : 1);
}

inline float smooth(float low, float high, float value) {
  const float share = std::clamp((value - low) / (high - low), 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

inline glm::vec3 steering(const Transform& transform, const Motion& motion) {
  const glm::vec3 ahead = motion.goal - transform.position;
  return limited(limited(ahead, 8) * smooth(1, 20, glm::length(ahead)) - motion.velocity, 3);
}

inline void land(Transform& transform, Motion& motion, Health& health) {
  if (transform.position.y >= 0) return;
  health.hp -= std::max(0.0F, std::abs(motion.velocity.y) - 5);
  transform.position.y = 0;
  motion.velocity.y = -motion.velocity.y;
  motion.velocity *= 0.5F;
}

inline void with_helpers(Transform& transform, Motion& motion, Health& health, const Weather& weather,
                         const swath::Time& time) {
  const glm::vec3 air = weather.wind - motion.velocity;
  const glm::vec3 lift = glm::cross(air, glm::vec3(1, 0, 0));
  const glm::vec3 force = steering(transform, motion) * smooth(0, health.max, health.hp) + air * weather.damping + lift;
  motion.velocity += limited(force / motion.mass, 30) * time.dt;
  transform.position += motion.velocity * time.dt;
  land(transform, motion, health);
}

inline void reading_optional(Health& health, const Armour* armour) {
  health.hp -= armour != nullptr ? 1 / armour->rating : 1;
}

inline void writing_optional(const Health& health, Armour* armour) {
  if (armour != nullptr) armour->wear += health.hp / health.max;
}

inline void with_two_optionals(Health& health, const Armour* armour, const Boost* boost) {
  if (armour != nullptr) health.max += armour->wear;
  if (armour != nullptr && boost != nullptr) health.hp += boost->factor / armour->rating;
}

inline void with_an_optional_tag(Health& health, const Frozen* frozen) {
  health.hp += frozen != nullptr ? 1 / health.max : 1;
}

inline void with_enums(Brain& brain, const Health& health) {
  if (swath::any(brain.layer & Layer::enemy)) brain.fear += health.hp / health.max;
  if (brain.mood == Mood::calm && brain.fear > 1) brain.mood = Mood::alert;
}

inline void reading_a_bool(Health& health, const Lamp& lamp) {
  if (lamp.lit) health.hp += lamp.charge / health.max;
}

inline void writing_a_bool(Lamp& lamp, const swath::Time& time) {
  if (lamp.lit) lamp.charge -= time.dt / lamp.charge;
  lamp.lit = lamp.charge > 1;
}

inline void with_doubles(Orbit& orbit, const swath::Time& time) { orbit.angle += time.dt / orbit.period; }

inline void with_filters(Health& health) { health.hp += 1 / health.max; }

inline void observed(Watched& watched, const Boost& boost) {
  if (watched.x > 100) return;
  watched.x += watched.y / boost.factor;
  ++watched.steps;
}

inline void observing(Health& health, const Watched& watched) { health.hp = watched.x / watched.y; }

float defined_elsewhere(float value);
inline void calling_out(Health& health) { health.hp = defined_elsewhere(health.hp / health.max) / health.max; }

}  // namespace ordinary::systems
