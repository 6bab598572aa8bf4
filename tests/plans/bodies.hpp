// The one body of every random system: it digests all its arguments, and then acts on each as the digest says.
// So a value seen too early or too late, or two effects swapped, change the world for good.
#pragma once

#include <span>

#include "values.hpp"

namespace fuzz {

/// What systems with `effects` have seen, in order. One that runs on another thread leaves a gap.
inline thread_local Hash trace = 0;

/// Spawns, despawns, sets, removes, relates or unrelates.
void edit(Commands& commands, Hash hash);
void edit(World& world, Hash hash);

template <class T>
concept Query = std::is_same_v<T, Some> || std::is_same_v<T, Others>;

template <class T>
Hash see(Hash hash, const T& value) {
  if constexpr (std::is_pointer_v<T>) {
    return value != nullptr ? digest(hash, *value) : hash;
  } else if constexpr (Query<T>) {
    if (hash % 512 != 0) return hash;
    value.each([&](swath::Entity entity, const auto& first, const auto* second) {
      hash = see(digest(digest(hash, entity), first), second);
    });
    return digest(hash, value.size());
  } else {
    return digest(hash, value);
  }
}

template <class C>
Hash see(Hash hash, const swath::Lookup<C>& lookup) {
  lookup.read(someone(hash), [&](const C& value) { hash = digest(hash, value); });
  return hash;
}

template <class R>
Hash see(Hash hash, const swath::Pairs<R>& pairs) {
  for (const auto pair : pairs) hash = digest(digest(hash, pair.entity), pair.value);
  return hash;
}

template <class E>
Hash see(Hash hash, const std::span<const E>& events) {
  return events.empty() ? hash : digest(digest(hash, events.size()), events[hash % events.size()]);
}

inline Hash see(Hash hash, const Nearby& index) {
  if (hash % 8 == 0)
    index.within(made_from<Place>(hash), 60, [&](const Nearby::Hit& hit) { hash = digest(hash, hit.distance2); });
  return hash;
}

inline Hash see(Hash hash, const swath::Time& time) {
  return digest(digest(digest(digest(hash, time.dt), time.elapsed), time.tick), time.alpha);
}

inline Hash see(Hash hash, const swath::Random& random) { return digest(hash, swath::Random(random)()); }
inline Hash see(Hash hash, const World& world) { return digest(hash, world.size()); }
inline Hash see(Hash hash, const Commands& /*commands*/) { return hash; }

template <class E>
Hash see(Hash hash, const swath::Sender<E>& /*sender*/) {
  return hash;
}

/// Some visits leave a value as it was, which must not count as a change.
template <class T>
void act(Hash hash, T& value) {
  if constexpr (std::is_pointer_v<T>) {
    if (value != nullptr) act(hash, *value);
  } else if constexpr (!std::is_const_v<T> && std::is_aggregate_v<T>) {
    if (hash % 4 != 0) stir(hash, value);
  }
}

template <class C>
void act(Hash hash, swath::Lookup<C>& lookup) {
  lookup.modify(someone(hash), [&](C& value) { act(digest(hash, value), value); });
}

template <class E>
void act(Hash hash, swath::Sender<E>& sender) {
  if (hash % 32 == 0) sender.send(made_from<E>(hash));
}

inline void act(Hash hash, Commands& commands) {
  if (hash % 64 == 0) edit(commands, hash / 64);
}

inline void act(Hash hash, World& world) {
  for (Hash count = 0; count < 20; ++count) edit(world, mix(hash, count));
}

/// The first argument differs from visit to visit, so that lookups and searches go somewhere else each time.
template <class... Args>
Hash visit(Hash hash, Args&... args) {
  ((hash = see(hash, args)), ...);
  (act(hash = mix(hash, 6), args), ...);
  return hash;
}

}  // namespace fuzz
