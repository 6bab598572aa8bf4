// The arithmetic of the game, apart from how entities are stored and found.
#pragma once

#include <swarm/world.hpp>

#include <algorithm>
#include <cmath>

namespace swarm {

inline constexpr int enemy_count = 20'000;
inline constexpr int turret_count = 48;
inline constexpr float arena_radius = 2200;
inline constexpr float sight = 28;
inline constexpr float turret_range = 300;
inline constexpr float reload_time = 0.1F;
inline constexpr Collider enemy_body{.radius = 3, .layer = Layer::enemy};
inline constexpr Collider bolt_body{.radius = 4, .layer = Layer::bolt};
inline constexpr Collider turret_body{.radius = 12, .layer = Layer::turret};

inline Velocity heading(float x, float y, float speed) {
  const float scale = speed / std::sqrt(x * x + y * y + 1e-6F);
  return {x * scale, y * scale};
}

inline Velocity aim(const Position& from, const Position& to) { return heading(to.x - from.x, to.y - from.y, 420); }

/// Where the replacement for a fallen enemy comes in.
inline Position rim_opposite(const Position& fallen) {
  const Velocity outward = heading(-fallen.x, -fallen.y, arena_radius);
  return {outward.x, outward.y};
}

/// What one enemy makes of its neighbours: it keeps clear of them, matches their course and stays among them.
class Flocking {
 public:
  explicit Flocking(const Position& own) : own_(own) {}

  void see(const Position& other, const Velocity& course) {
    const float dx = other.x - own_.x;
    const float dy = other.y - own_.y;
    const float attraction = 1.2F - 420 / (dx * dx + dy * dy + 4);
    pull_.x += dx * attraction + 3 * course.x;
    pull_.y += dy * attraction + 3 * course.y;
    ++seen_;
  }

  [[nodiscard]] Velocity steer(const Velocity& course, float dt) const {
    const Velocity inward = heading(-own_.x, -own_.y, 14);
    const float share = 1 / std::max(seen_, 1.0F);
    return heading(course.x + (pull_.x * share + inward.x - inward.y) * dt,
                   course.y + (pull_.y * share + inward.y + inward.x) * dt, 90);
  }

 private:
  Position own_;
  Velocity pull_;
  float seen_ = 0;
};

/// Scatters the enemies over the arena and sets the turrets in a ring. `unit()` gives a random number in [0, 1).
void populate(auto unit, auto spawn) {
  constexpr float turn = 6.2831853F;
  const auto polar = [](float radius, float angle) {
    return Position{radius * std::cos(angle), radius * std::sin(angle)};
  };
  for (int enemy = 0; enemy < enemy_count; ++enemy) {
    const float radius = arena_radius * std::sqrt(unit());
    const Position place = polar(radius, turn * unit());
    const Position course = polar(90, turn * unit());
    spawn(place, Velocity{course.x, course.y}, enemy_body, Health{});
  }
  for (int turret = 0; turret < turret_count; ++turret) {
    spawn(polar(330, turn * static_cast<float>(turret) / turret_count), turret_body, Turret{reload_time * unit()});
  }
}

}  // namespace swarm
