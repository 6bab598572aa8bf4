// Bitwise operators for the enums that a schema declares as flags.
#pragma once

#include <type_traits>

namespace swath {

/// Whether any flag is set: `swath::any(layers & Layer::enemy)`.
template <class Flags>
  requires std::is_enum_v<Flags>
constexpr bool any(Flags flags) {
  return flags != Flags{};
}

namespace core {

template <class Enum>
constexpr auto bits_of(Enum value) {
  return static_cast<std::underlying_type_t<Enum>>(value);
}

}  // namespace core
}  // namespace swath

// A macro, because the operators must be declared in the enum's own namespace to be found.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and an operator
#define SWATH_FLAG_OPERATOR(Flags, op)                                               \
  constexpr Flags operator op(Flags a_, Flags b_) {                                  \
    return static_cast<Flags>(swath::core::bits_of(a_) op swath::core::bits_of(b_)); \
  }                                                                                  \
  constexpr Flags& operator op##=(Flags & a_, Flags b_) { return a_ = a_ op b_; }

#define SWATH_FLAG_OPERATORS(Flags, declared_bits) \
  SWATH_FLAG_OPERATOR(Flags, |)                    \
  SWATH_FLAG_OPERATOR(Flags, &)                    \
  SWATH_FLAG_OPERATOR(Flags, ^)                    \
  constexpr Flags operator~(Flags a_) { return a_ ^ static_cast<Flags>(declared_bits); }
// NOLINTEND(bugprone-macro-parentheses)
