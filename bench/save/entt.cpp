#include <fcntl.h>

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <type_traits>

#include "workload.hpp"

namespace frame {
namespace {

template <class Snapshot, class Archive>
void pass_through(Snapshot&& snapshot, Archive archive) {
  [&]<class... Types>(entt::type_list<Types...>) {
    (snapshot.template get<Types>(archive), ...);
  }(entt::type_list<entt::entity, Position, Velocity, Body, Health, Poison, Sprite, Hostile, Visible, Shield,
                    Stunned>{});
}

void save(const entt::registry& registry, const std::filesystem::path& path) {
  std::ofstream out(path, std::ios::binary);
  pass_through(entt::snapshot{registry},
               [&](const auto& value) { out.write(reinterpret_cast<const char*>(&value), sizeof(value)); });
  out.close();
  const int file = open(path.c_str(), O_WRONLY);
  if (!out || fsync(file) != 0 || close(file) != 0) throw std::runtime_error("cannot write " + path.string());
}

void load(entt::registry& registry, const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  pass_through(entt::snapshot_loader{registry},
               [&](auto& value) { in.read(reinterpret_cast<char*>(&value), sizeof(value)); });
}

entt::registry played(int count) {
  entt::registry registry;
  each_creature(count, [&](const Creature& creature) {
    const auto give = [&, entity = registry.create()]<class Component>(const Component& component) {
      registry.emplace<Component>(entity);
      if constexpr (!std::is_empty_v<Component>) registry.replace<Component>(entity, component);
    };
    creature.each_required(give);
    creature.each_optional(give);
  });
  for (int tick = 0; tick < ticks_before_saving; ++tick) {
    each_system([&]<class System>(System system) {
      [&]<class... Components>(void (System::*)(Components&...) const) {
        registry.view<Components...>().each(system);
      }(&System::operator());
    });
  }
  return registry;
}

bench::Checksum sum_of(entt::registry& registry) {
  Totals totals;
  for (const Position& position : registry.storage<Position>()) totals.add(position);
  for (const Health& health : registry.storage<Health>()) totals.add(health);
  for (const Sprite& sprite : registry.storage<Sprite>()) totals.add(sprite);
  return totals.checksum();
}

class Saving : public bench::Side {
 public:
  explicit Saving(int count) : registry_(played(count)) {}

  void step() override { save(registry_, file_.path); }
  bench::Checksum checksum() override {
    entt::registry loaded;
    load(loaded, file_.path);
    return sum_of(loaded);
  }

 private:
  ScratchFile file_{"entt"};
  entt::registry registry_;
};

class Loading : public bench::Side {
 public:
  explicit Loading(int count) { save(played(count), file_.path); }

  void prepare() override { registry_.emplace(); }
  void step() override { load(*registry_, file_.path); }
  bench::Checksum checksum() override { return sum_of(*registry_); }

 private:
  ScratchFile file_{"entt"};
  std::optional<entt::registry> registry_;
};

const bool entered = bench::enter<Saving>("EnTT", saving) && bench::enter<Loading>("EnTT", loading);

}  // namespace
}  // namespace frame
