// Digests and scrambles any value of a random schema. Each of its structs has three fields, or none.
#pragma once

#include <bit>
#include <cstdint>
#include <fuzz/world.hpp>
#include <type_traits>

namespace fuzz {

using Hash = std::uint32_t;

inline constexpr Hash population = 4000;

inline Hash mix(Hash hash, Hash value) {
  const Hash product = (hash ^ value) * 0x9e3779b1U + 1;
  return product ^ (product >> 15);
}

/// One of the first entities, or of those that took over their slots. It may be dead.
inline swath::Entity someone(Hash hash) {
  return swath::Entity::from_parts((hash >> 4) % population, hash % 16 == 0 ? 2 : 1);
}

template <class T>
concept Sequence = requires(T sequence) { sequence.begin(); };

template <class T>
Hash digest(Hash hash, const T& value) {
  if constexpr (std::is_empty_v<T>) {
    return mix(hash, 1);
  } else if constexpr (std::is_floating_point_v<T>) {
    return digest(hash, std::bit_cast<std::conditional_t<sizeof(T) == 4, Hash, std::uint64_t>>(value));
  } else if constexpr (std::is_scalar_v<T>) {
    if constexpr (sizeof(T) > sizeof(Hash)) hash = mix(hash, static_cast<Hash>(value >> 32));
    return mix(hash, static_cast<Hash>(value));
  } else if constexpr (std::is_same_v<T, swath::Entity>) {
    return digest(hash, value.bits());
  } else if constexpr (Sequence<T>) {
    for (const auto& item : value) hash = digest(hash, item);
    return hash;
  } else if constexpr (requires { T::length(); }) {
    for (int axis = 0; axis < T::length(); ++axis) hash = digest(hash, value[axis]);
    return hash;
  } else {
    const auto& [first, second, third] = value;
    return digest(digest(digest(hash, first), second), third);
  }
}

template <class T>
void stir(Hash hash, T& value) {
  if constexpr (std::is_empty_v<T>) {
    return;
  } else if constexpr (std::is_floating_point_v<T>) {
    value = value * T{0.75} + static_cast<T>(static_cast<int>(hash % 1024)) / 3;
  } else if constexpr (std::is_same_v<T, bool>) {
    value = hash % 2 != 0;
  } else if constexpr (std::is_scalar_v<T>) {
    value = static_cast<T>(std::is_enum_v<T> ? hash % 4 : hash);
  } else if constexpr (std::is_same_v<T, swath::Entity>) {
    value = someone(hash);
  } else if constexpr (Sequence<T>) {
    if constexpr (requires { value.clear(); }) value.resize(hash % 20);
    for (auto& item : value) stir(hash = mix(hash, 1), item);
  } else if constexpr (requires { T::length(); }) {
    for (int axis = 0; axis < T::length(); ++axis) stir(hash = mix(hash, 2), value[axis]);
  } else {
    auto& [first, second, third] = value;
    stir(mix(hash, 3), first);
    stir(mix(hash, 4), second);
    stir(mix(hash, 5), third);
  }
}

template <class T>
T made_from(Hash hash) {
  T value{};
  stir(hash, value);
  return value;
}

}  // namespace fuzz
