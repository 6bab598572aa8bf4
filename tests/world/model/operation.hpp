// The calls that the model test plays, as data, so that a world and the model can each carry them out.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "../support.hpp"

namespace sandbox {

using namespace probe;

/// The components and relations of schemas/sandbox.yaml.
enum class Kind : std::uint8_t { heat, cargo, flag, charge, note, marked, follows, likes, needs, child_of, bound_to };

inline constexpr std::array component_kinds{Kind::heat,   Kind::cargo, Kind::flag,
                                            Kind::charge, Kind::note,  Kind::marked};
inline constexpr std::array relation_kinds{Kind::follows, Kind::likes, Kind::needs, Kind::child_of, Kind::bound_to};

enum class Verb : std::uint8_t {
  // `Commands` has these too.
  spawn,
  despawn,
  set,
  remove,
  relate,
  unrelate,
  // Inside a callback, these are queued as well.
  spawn_many,
  clone,
  clear,
  shrink,
  // These always act at once.
  send,
  modify,
  modify_all,
};

/// What a spawn starts with.
enum class Recipe : std::uint8_t { bare, plain, charged, loaded };

struct Operation {
  Verb verb{};
  Kind kind{};
  Recipe recipe{};
  Entity entity{};
  Entity target{};
  std::uint32_t n = 0;  ///< The value to write.
  std::size_t count = 0;
  Entities spawned{};  ///< The world picks the handles, and the model takes them from here.
};

}  // namespace sandbox
