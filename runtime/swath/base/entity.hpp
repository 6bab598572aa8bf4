// A handle: a slot's index in the low 32 bits, and in the high ones the generation that the slot had when it was
// handed out. Generations start at 1, so zero is null.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <typeindex>  // the smallest header that declares std::hash

namespace swath {

class Entity {
 public:
  constexpr Entity() = default;

  static constexpr Entity from_bits(std::uint64_t bits) { return Entity{bits}; }
  static constexpr Entity from_parts(std::uint32_t index, std::uint32_t generation) {
    return Entity{std::uint64_t{generation} << 32 | index};
  }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr std::uint32_t index() const { return static_cast<std::uint32_t>(bits_); }
  [[nodiscard]] constexpr std::uint32_t generation() const { return static_cast<std::uint32_t>(bits_ >> 32); }

  /// False for the null handle. Only a world can say whether an entity is alive.
  constexpr explicit operator bool() const { return bits_ != 0; }

  friend constexpr auto operator<=>(Entity, Entity) = default;

  /// Prints `7v2` for index 7 and generation 2, or `null`.
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, Entity entity) {
    return entity ? out << entity.index() << 'v' << entity.generation() : out << "null";
  }

 private:
  constexpr explicit Entity(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits_ = 0;
};

}  // namespace swath

template <>
struct std::hash<swath::Entity> {
  std::size_t operator()(swath::Entity entity) const noexcept { return static_cast<std::size_t>(entity.bits()); }
};
