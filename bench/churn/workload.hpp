// `churn`: structural changes and look-ups, one entity at a time, on 100,000 entities of 15 floats.
//
// A side supplies a store, constructed from the number of entities, with a `Handle` type and these calls:
//   spawn(number, values), despawn(e), alive(e), add(e, component), remove<C>(e), has<C>(e), position(e)
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <frame/world.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "harness/harness.hpp"
#include "harness/random.hpp"

namespace churn {

using frame::Body, frame::Health, frame::Poison, frame::Position, frame::Shield, frame::Stunned, frame::Velocity;

constexpr bench::Row row(std::string_view name, bench::Target target) {
  return {.name = name, .size = 100'000, .targets = {target}, .checked_steps = 2};
}

inline constexpr bench::Row spawning = row("churn/spawn", {"Flecs", 3});
inline constexpr bench::Row despawning = row("churn/despawn", {"Flecs", 2});
inline constexpr bench::Row table_component = row("churn/add and remove/table component", {"Flecs", 5});
inline constexpr bench::Row sparse_component = row("churn/add and remove/sparse component", {"EnTT", 2});
inline constexpr bench::Row sparse_tag = row("churn/add and remove/sparse tag", {"EnTT", 5});
inline constexpr bench::Row getting = row("churn/get", {"EnTT", 2});

struct Values {
  Position position;
  Velocity velocity;
  Body body;
  Health health;
};

inline Values values_of(std::uint32_t number) {
  const auto n = static_cast<float>(number);
  return {.position = {n, n + 1, n + 2},
          .velocity = {n + 3, n + 4, n + 5},
          .body = {n + 6, n + 7, n + 8, n + 9, n + 10, n + 11},
          .health = {n + 12, n + 13, n + 14}};
}

/// A store with its entities' handles, in the order of their spawning and in a shuffled one.
template <class Store>
class Crowd {
 public:
  using Handle = typename Store::Handle;

  explicit Crowd(int count)
      : store_(count), order_(bench::shuffled(static_cast<std::size_t>(count))), handles_(order_.size()) {
    spawn();
    shuffle();
  }

  Store& store() { return store_; }
  [[nodiscard]] std::span<const Handle> ordered() const { return handles_; }
  [[nodiscard]] std::span<const Handle> shuffled() const { return shuffled_; }

  void spawn() {
    std::uint32_t number = 0;
    for (Handle& handle : handles_) {
      handle = store_.spawn(number, values_of(number));
      ++number;
    }
  }

  void shuffle() {
    shuffled_.clear();
    for (const std::uint32_t number : order_) shuffled_.push_back(handles_[number]);
  }

  void despawn(std::span<const Handle> handles) {
    for (const Handle handle : handles) store_.despawn(handle);
  }

  /// Depends on which entities are alive, and on each handle leading to its own row.
  double digest() {
    double sum = 0;
    for (std::size_t number = 0; number < handles_.size(); ++number) {
      if (store_.alive(handles_[number]))
        sum += store_.position(handles_[number]).z * static_cast<double>(order_[number]);
    }
    return sum;
  }

 private:
  Store store_;
  std::vector<std::uint32_t> order_;
  std::vector<Handle> handles_;
  std::vector<Handle> shuffled_;
};

template <class Store>
class Spawn : public bench::Side {
 public:
  explicit Spawn(int count) : crowd_(count) {}

  void prepare() override {
    crowd_.shuffle();
    crowd_.despawn(crowd_.shuffled());
  }
  void step() override { crowd_.spawn(); }
  bench::Checksum checksum() override { return {crowd_.digest()}; }

 private:
  Crowd<Store> crowd_;
};

template <class Store>
class Despawn : public bench::Side {
 public:
  explicit Despawn(int count) : crowd_(count) { crowd_.despawn(crowd_.shuffled()); }

  void prepare() override {
    crowd_.spawn();
    crowd_.shuffle();
  }
  void step() override { crowd_.despawn(crowd_.shuffled()); }

  /// Looks half way through a step, since a whole one leaves nothing to compare.
  bench::Checksum checksum() override {
    prepare();
    const std::size_t half = crowd_.shuffled().size() / 2;
    crowd_.despawn(crowd_.shuffled().first(half));
    const double half_way = crowd_.digest();
    crowd_.despawn(crowd_.shuffled().subspan(half));
    return {half_way, crowd_.digest()};
  }

 private:
  Crowd<Store> crowd_;
};

template <class Store, class Component>
class AddAndRemove : public bench::Side {
 public:
  explicit AddAndRemove(int count) : crowd_(count) {}

  void step() override {
    add();
    remove();
  }

  bench::Checksum checksum() override {
    add();
    const double added = holders();
    remove();
    return {added, holders(), crowd_.digest()};
  }

 private:
  void add() {
    for (const auto entity : crowd_.ordered()) crowd_.store().add(entity, Component{});
  }
  void remove() {
    for (const auto entity : crowd_.ordered()) crowd_.store().template remove<Component>(entity);
  }
  double holders() {
    const auto holds = [&](auto entity) { return crowd_.store().template has<Component>(entity); };
    return static_cast<double>(std::ranges::count_if(crowd_.ordered(), holds));
  }

  Crowd<Store> crowd_;
};

template <class Store>
class Get : public bench::Side {
 public:
  explicit Get(int count) : crowd_(count) {}

  void step() override {
    double sum = 0;
    for (const auto entity : crowd_.shuffled()) {
      const Position position = crowd_.store().position(entity);
      sum += position.x + position.y + position.z;
    }
    sum_ = sum;
  }
  bench::Checksum checksum() override { return {sum_}; }

 private:
  Crowd<Store> crowd_;
  double sum_ = 0;
};

template <class Store>
bool enter(std::string_view side) {
  return bench::enter<Spawn<Store>>(side, spawning) && bench::enter<Despawn<Store>>(side, despawning) &&
         bench::enter<AddAndRemove<Store, Poison>>(side, table_component) &&
         bench::enter<AddAndRemove<Store, Shield>>(side, sparse_component) &&
         bench::enter<AddAndRemove<Store, Stunned>>(side, sparse_tag) && bench::enter<Get<Store>>(side, getting);
}

}  // namespace churn
