#pragma once

#include <algorithm>
#include <city/world.hpp>
#include <cmath>

namespace city {

inline constexpr float block = 100;  ///< From one street to the next, in metres.

inline glm::vec2 right_of(glm::vec2 heading) { return {heading.y, -heading.x}; }

/// How far `to` lies from `from`, in a direction.
inline float along(glm::vec2 direction, Position from, glm::vec2 to) {
  return (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
}

/// Sets out for the next crossing, or turns back where the town ends.
inline void leave_corner(Route& route, glm::vec2 heading, const Town& town) {
  const glm::vec2 next = route.corner + heading * block;
  route.heading = std::max(std::abs(next.x), std::abs(next.y)) > town.half_side ? -heading : heading;
  route.corner += route.heading * block;
}

}  // namespace city

namespace city::systems {

inline void tour(Player& player, Velocity& velocity, const swath::Time& time) {
  constexpr float speed = 20;
  constexpr float radius = 600;
  player.bearing += speed / radius * time.dt;
  velocity = {speed * std::cos(player.bearing), speed * std::sin(player.bearing)};
}

inline void navigate(Route& route, const Position& position, const Town& town, swath::Random& random) {
  if (along(route.heading, position, route.corner) > route.lane) return;
  const float whim = random.unit();
  const glm::vec2 right = right_of(route.heading);
  leave_corner(route, whim < 0.2F ? right : whim < 0.4F ? -right : route.heading, town);
}

/// Straight on, at full speed, through whatever is in the way.
inline void coast(Route& route, Velocity& velocity, const Position& position, const Town& town) {
  if (along(route.heading, position, route.corner) < 0) leave_corner(route, route.heading, town);
  velocity = {route.heading.x * route.speed, route.heading.y * route.speed};
}

/// Slows down behind another car. It never quite stops, so a crossing cannot lock.
inline void give_way(Route& route, const Position& position, const Traffic& traffic) {
  constexpr float sight = 16;
  constexpr float car_length = 5;
  constexpr float car_width = 2;
  float clear = sight;
  const glm::vec2 ahead = glm::vec2{position.x, position.y} + route.heading * (sight / 2);
  traffic.within(ahead, sight / 2, [&](const Traffic::Hit& hit) {
    const glm::vec2 other{hit.position.x, hit.position.y};
    const float distance = along(route.heading, position, other);
    if (distance > 0 && std::abs(along(right_of(route.heading), position, other)) < car_width) {
      clear = std::min(clear, distance);
    }
  });
  route.pace = std::max((clear - car_length) / (sight - car_length), 0.1F);
}

/// Eases towards the speed that the route asks for, and into its lane.
inline void steer(Velocity& velocity, const Route& route, const Position& position, const swath::Time& time) {
  const glm::vec2 right = right_of(route.heading);
  const float off_lane = along(right, position, route.corner) + route.lane;
  const float sideways = std::min(std::max(off_lane, -route.speed), route.speed);
  const glm::vec2 wanted = route.heading * (route.speed * route.pace) + right * sideways;
  const float grip = std::min(4 * time.dt, 1.0F);
  velocity.x += (wanted.x - velocity.x) * grip;
  velocity.y += (wanted.y - velocity.y) * grip;
}

inline void move(Position& position, const Velocity& velocity, const swath::Time& time) {
  position.x += velocity.x * time.dt;
  position.y += velocity.y * time.dt;
}

inline void animate(Pedestrian& pedestrian, const Velocity& velocity, const swath::Time& time) {
  constexpr float frames_per_metre = 6;
  pedestrian.stride += std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y) * frames_per_metre * time.dt;
  if (pedestrian.stride >= 1) {
    pedestrian.stride -= 1;
    pedestrian.frame = (pedestrian.frame + 1) % 8;
  }
}

/// Its windows light up one by one, and then all go out.
inline void light(Building& building, const swath::Time& time) {
  building.lit += time.dt / 20;
  if (building.lit >= 1) building.lit -= 1;
}

inline void ride(Position& position, const Position& vehicle) { position = vehicle; }

}  // namespace city::systems
