#include <entt/entity/registry.hpp>
#include <optional>
#include <vector>

#include "neighbours/hash_grid.hpp"
#include "workload.hpp"

namespace swarm {
namespace {

class Game {
 public:
  Game() { static_cast<void>(registry_.group<Position, Velocity>()); }

  template <class... Parts>
  void spawn(Parts... parts) {
    const entt::entity entity = registry_.create();
    (registry_.emplace<Parts>(entity, parts), ...);
  }

  void tick(float dt) {
    registry_.group<Position, Velocity>().each([&](Position& p, const Velocity& v) { systems::fly(p, v, {.dt = dt}); });
    index();
    flock(dt);
    shoot(dt);
    strike(dt);
    cull();
    apply_changes();
  }

  [[nodiscard]] std::size_t kills() const { return kills_; }
  [[nodiscard]] std::size_t visible() const { return visible_.size(); }

 private:
  struct Item {
    float x;
    float y;
    Collider body;
    entt::entity entity;
  };

  void index() {
    grid_.clear();
    for (const auto& [entity, position, body] : registry_.view<Position, Collider>().each()) {
      grid_.insert({position.x, position.y, body, entity});
    }
  }

  void enemies_near(const Position& center, float distance, auto visit) const {
    const float reach = distance + enemy_body.radius;
    grid_.around(center.x - reach, center.y - reach, center.x + reach, center.y + reach, [&](const Item& item) {
      const float distance2 = (item.x - center.x) * (item.x - center.x) + (item.y - center.y) * (item.y - center.y);
      if (distance2 <= reach * reach && item.body.layer == Layer::enemy) visit(item, distance2);
    });
  }

  void flock(float dt) {
    const auto& courses = registry_.storage<Velocity>();
    const auto enemies = registry_.view<Health, Position, Velocity>();
    steered_.clear();
    enemies.each([&](entt::entity self, const Health&, const Position& position, Velocity& velocity) {
      Flocking flocking(position);
      enemies_near(position, sight, [&](const Item& other, float /*distance2*/) {
        if (other.entity != self) flocking.see({other.x, other.y}, courses.get(other.entity));
      });
      steered_.emplace_back(&velocity, flocking.steer(velocity, dt));
    });
    for (const auto& [velocity, steered] : steered_) *velocity = steered;
  }

  void shoot(float dt) {
    registry_.view<Turret, Position>().each([&](Turret& turret, const Position& position) {
      turret.reload -= dt;
      if (turret.reload > 0) return;
      turret.reload = reload_time;
      std::optional<Position> target;
      float nearest2 = 0;
      enemies_near(position, turret_range, [&](const Item& enemy, float distance2) {
        if (target && distance2 >= nearest2) return;
        target = {enemy.x, enemy.y};
        nearest2 = distance2;
      });
      if (target) shots_.emplace_back(position, aim(position, *target));
    });
  }

  void strike(float dt) {
    auto& healths = registry_.storage<Health>();
    registry_.view<Bolt, Position>().each([&](entt::entity self, Bolt& bolt, const Position& position) {
      bolt.life -= dt;
      enemies_near(position, bolt_body.radius, [&](const Item& enemy, float /*distance2*/) {
        bolt.life = 0;
        if (--healths.get(enemy.entity).hp == 0) fallen_.push_back(enemy.entity);
      });
      if (bolt.life <= 0) spent_.push_back(self);
    });
  }

  void cull() {
    visible_.clear();
    const float margin = turret_body.radius;
    grid_.around(view_.left - margin, view_.bottom - margin, view_.right + margin, view_.top + margin,
                 [&](const Item& item) {
                   const float dx = item.x - std::clamp(item.x, view_.left, view_.right);
                   const float dy = item.y - std::clamp(item.y, view_.bottom, view_.top);
                   if (dx * dx + dy * dy <= item.body.radius * item.body.radius) visible_.push_back(item.entity);
                 });
  }

  void apply_changes() {
    for (const auto& [position, velocity] : shots_) spawn(position, velocity, bolt_body, Bolt{});
    registry_.destroy(spent_.begin(), spent_.end());
    for (const entt::entity enemy : fallen_) {
      const Position place = rim_opposite(registry_.get<Position>(enemy));
      registry_.destroy(enemy);
      spawn(place, Velocity{}, enemy_body, Health{});
    }
    kills_ += fallen_.size();
    shots_.clear();
    spent_.clear();
    fallen_.clear();
  }

  entt::registry registry_;
  bench::HashGrid<Item> grid_{64};
  Viewport view_;
  std::vector<std::pair<Velocity*, Velocity>> steered_;
  std::vector<std::pair<Position, Velocity>> shots_;
  std::vector<entt::entity> spent_;
  std::vector<entt::entity> fallen_;
  std::vector<entt::entity> visible_;
  std::size_t kills_ = 0;
};

const bool entered = bench::enter<Playing<Game>>("EnTT", whole_tick);

}  // namespace
}  // namespace swarm
