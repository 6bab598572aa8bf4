// States and turns are tags. It keeps no account of owed time: a dormant entity always gets four ticks' worth.
#include "harness/flecs.hpp"

#include <array>
#include <vector>

#include "workload.hpp"

namespace frame {
namespace {

class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) {
    for (flecs::entity& turn : turns_) turn = world_.entity();
    for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
      dozing_[turn] = tagged<Position, const Velocity, Health>(turns_[turn]);
      watches_.push_back({tagged<const Position>(turns_[turn]), turns_[turn], dormant_from, unloaded_from});
    }
    each_citizen(count, [&](auto... components) {
      const flecs::entity entity = world_.entity().add(active_);
      (entity.set(components), ...);
    });
  }

  void step() override {
    decide(focus_at(steps_));
    bench::run(forced_, [](Velocity& velocity, const Body& body) { systems::accelerate(velocity, body, sixtieth); });
    bench::run(forced_, [](Velocity& velocity, const Body& body) { systems::drag(velocity, body, sixtieth); });
    bench::run(moving_, [](Position& position, const Velocity& speed) { systems::move(position, speed, sixtieth); });
    bench::run(bouncing_, [](auto&... components) { systems::bounce(components...); });
    bench::run(living_, [](Health& health) { systems::regenerate(health, sixtieth); });
    bench::run(drawn_, [](Sprite& sprite) { systems::animate(sprite, sixtieth); });
    bench::run(dozing_[static_cast<std::size_t>(steps_++ % interval)],
               [](Position& position, const Velocity& velocity, Health& health) {
                 constexpr swath::Time owed{.dt = sixtieth.dt * interval};
                 systems::move(position, velocity, owed);
                 systems::regenerate(health, owed);
               });
  }

  bench::Checksum checksum() override {
    int dormant = 0;
    for (const flecs::entity turn : turns_) dormant += world_.count(turn);
    return sum_up(world_.count(active_), dormant, [&](auto visit) { world_.each(std::move(visit)); });
  }

 private:
  /// The entities with one tag, and the distances between which they keep it.
  struct Watch {
    flecs::query<const Position> query;
    flecs::entity tag;
    float from;
    float to;
  };

  template <class... Components>
  flecs::query<Components...> tagged(flecs::entity tag) {
    return world_.query_builder<Components...>().with(tag).cached().build();
  }

  void decide(Position focus) {
    world_.defer_begin();
    for (const Watch& watch : watches_) {
      watch.query.run([&](flecs::iter& it) {
        while (it.next()) retag(it, watch, focus);
      });
    }
    world_.defer_end();
  }

  /// Tests a few dozen rows at a time with vector instructions, and looks closer only if one has crossed a border.
  void retag(flecs::iter& it, const Watch& watch, Position focus) {
    constexpr std::size_t stride = 64;
    const Position* positions = &it.field<const Position>(0)[0];
    const auto distance2 = [=](std::size_t row) {
      const Position gap{positions[row].x - focus.x, positions[row].y - focus.y, positions[row].z - focus.z};
      return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
    };
    const auto crossed = [=, from = watch.from * watch.from, to = watch.to * watch.to](std::size_t row) {
      return static_cast<int>(distance2(row) < from) | static_cast<int>(distance2(row) >= to);
    };
    for (std::size_t first = 0; first < it.count(); first += stride) {
      const std::size_t end = std::min(first + stride, it.count());
      int any = 0;
      for (std::size_t row = first; row < end; ++row) any |= crossed(row);
      for (std::size_t row = first; any != 0 && row < end; ++row) {
        if (crossed(row) != 0) it.entity(row).remove(watch.tag).add(tag_for(distance2(row)));
      }
    }
  }

  flecs::entity tag_for(float distance2) {
    if (distance2 < dormant_from * dormant_from) return active_;
    return distance2 < unloaded_from * unloaded_from ? turns_[sleepers_++ % interval] : unloaded_;
  }

  flecs::world world_;
  flecs::entity active_ = world_.entity();
  flecs::entity unloaded_ = world_.entity();
  std::array<flecs::entity, interval> turns_;
  std::vector<Watch> watches_{{tagged<const Position>(active_), active_, 0, dormant_from},
                              {tagged<const Position>(unloaded_), unloaded_, unloaded_from, INFINITY}};
  flecs::query<Velocity, const Body> forced_ = tagged<Velocity, const Body>(active_);
  flecs::query<Position, const Velocity> moving_ = tagged<Position, const Velocity>(active_);
  flecs::query<Position, Velocity, const Body> bouncing_ = tagged<Position, Velocity, const Body>(active_);
  flecs::query<Health> living_ = tagged<Health>(active_);
  flecs::query<Sprite> drawn_ = tagged<Sprite>(active_);
  std::array<flecs::query<Position, const Velocity, Health>, interval> dozing_;
  unsigned sleepers_ = 0;
  int steps_ = 0;
};

const bool entered = bench::enter<Ticking>("Flecs", medium, large);

}  // namespace
}  // namespace frame
