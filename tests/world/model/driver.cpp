#include "driver.hpp"

#include <stdexcept>
#include <string>
#include <type_traits>

namespace sandbox {
namespace {

/// Odd labels are long enough to live on the heap.
std::string label_of(std::uint32_t n) { return std::string(n % 2 * 40, '#') + std::to_string(n); }

template <class T>
void assign(T& value, std::uint32_t n) {
  if constexpr (requires { value.n; }) value.n = n;
  if constexpr (requires { value.label; }) value.label = label_of(n);
}

template <class T>
T make(std::uint32_t n) {
  T value{};
  assign(value, n);
  return value;
}

template <class T>
std::uint32_t number(const T& value) {
  std::uint32_t n = 0;
  if constexpr (requires { value.n; }) n = value.n;
  if constexpr (requires { value.label; }) {
    if (value.label != label_of(n)) throw std::logic_error("a label has parted from its number: " + value.label);
  }
  return n;
}

/// Calls `use<T>()` for the type at `index`.
template <class... Types, class Use>
void with_type(int index, Use use) {
  static_cast<void>(((index-- == 0 && (use.template operator()<Types>(), true)) || ...));
}

template <class Use>
void if_component(Kind kind, Use use) {
  with_type<Heat, Cargo, Flag, Charge, Note, Marked>(static_cast<int>(kind), use);
}

template <class Use>
void if_relation(Kind kind, Use use) {
  with_type<Follows, Likes, Needs, ChildOf, BoundTo>(static_cast<int>(kind) - int{component_kinds.size()}, use);
}

template <class Spawn>
Entities cook(const Operation& operation, Spawn spawn) {
  const std::uint32_t n = operation.n;
  if (operation.recipe == Recipe::plain) return spawn(Heat{n});
  if (operation.recipe == Recipe::charged) return spawn(Flag{}, Charge{n}, Heat{n});
  if (operation.recipe == Recipe::loaded) return spawn(Heat{n}, make<Cargo>(n), make<Note>(n), Marked{});
  return spawn();
}

/// The verbs that `World` and `Commands` share.
template <class Target>
bool perform_command(Target& target, Operation& operation) {
  bool result = true;
  const Verb verb = operation.verb;
  const Entity entity = operation.entity;
  if (verb == Verb::spawn) {
    operation.spawned = cook(operation, [&](auto... values) { return Entities{target.spawn(values...)}; });
  } else if (verb == Verb::despawn) {
    result = target.despawn(entity);
  } else if (verb == Verb::set || verb == Verb::remove) {
    if_component(operation.kind, [&]<class C>() {
      result = verb == Verb::set ? target.set(entity, make<C>(operation.n)) : target.template remove<C>(entity);
    });
  } else {
    if_relation(operation.kind, [&]<class R>() {
      result = verb == Verb::relate ? target.relate(entity, operation.target, make<R>(operation.n))
                                    : target.template unrelate<R>(entity, operation.target);
    });
  }
  return result;
}

bool modify(World& world, const Operation& operation) {
  bool result = false;
  if_component(operation.kind, [&]<class C>() {
    result = world.modify<C>(operation.entity, [&](C& value) { assign(value, operation.n); });
  });
  return result;
}

void modify_all(World& world, const Operation& operation) {
  const auto set_bits = [&](auto& value) { assign(value, number(value) | operation.n); };
  if_component(operation.kind, [&]<class C>() { world.each([&](C& value) { set_bits(value); }); });
  if_relation(operation.kind, [&]<class R>() { world.each_pair<R>([&](Entity, Entity, R& pair) { set_bits(pair); }); });
}

}  // namespace

bool perform(Commands& commands, Operation& operation) { return perform_command(commands, operation); }

bool perform(World& world, Operation& operation) {
  switch (operation.verb) {
    case Verb::spawn_many:
      operation.spawned = cook(operation, [&](auto... values) { return world.spawn_many(operation.count, values...); });
      return operation.spawned.size() == operation.count;
    case Verb::clone:
      if (const Entity copy = world.clone(operation.entity)) operation.spawned = {copy};
      return !operation.spawned.empty();
    case Verb::clear:
      world.clear();
      return true;
    case Verb::shrink:
      world.shrink();
      return true;
    case Verb::send:
      world.send(Ping{operation.entity, operation.n});
      return true;
    case Verb::modify:
      return modify(world, operation);
    case Verb::modify_all:
      modify_all(world, operation);
      return true;
    default:
      return perform_command(world, operation);
  }
}

Visits get(const World& world, Kind kind, Entity entity) {
  Visits found;
  if_component(kind, [&]<class C>() {
    if (world.has<C>(entity)) found.push_back({entity, number(must_get<C>(world, entity))});
  });
  return found;
}

Visits targets(const World& world, Kind kind, Entity source) {
  Visits found;
  if_relation(kind, [&]<class R>() {
    for (const auto& [target, pair] : world.targets<R>(source)) found.push_back({source, number(pair), target});
  });
  return found;
}

Visits sources(const World& world, Kind kind, Entity target) {
  Visits found;
  if_relation(kind, [&]<class R>() {
    for (const auto& [source, pair] : world.sources<R>(target)) found.push_back({source, number(pair), target});
  });
  return found;
}

Visits all(World& world, Kind kind) {
  Visits found;
  if_component(kind, [&]<class C>() {
    world.each([&](Entity entity, const C& value) { found.push_back({entity, number(value)}); });
  });
  if_relation(kind, [&]<class R>() {
    world.each_pair<R>([&](Entity from, Entity to, const R& pair) { found.push_back({from, number(pair), to}); });
  });
  return found;
}

std::size_t count(World& world, Kind kind) {
  std::size_t found = 0;
  if_component(kind, [&]<class C>() { found = world.count<C>(); });
  return found;
}

}  // namespace sandbox
