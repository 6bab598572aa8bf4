// A schema's `dormancy`, as constant data.
#pragma once

#include "swath/base/state.hpp"
#include "swath/meta/schema.hpp"

namespace swath::core::dormancy {

/// A set of states, as one bit each.
using States = u32;

inline constexpr States active = 1;
inline constexpr States dormant = 2;
inline constexpr States unloaded = 4;

constexpr bool contains(States states, State state) { return (states >> static_cast<u32>(state) & 1) != 0; }

struct ProfileInfo {
  u32 component = 0;
  Profile profile{};
  bool streams = false;
};

struct VisitorInfo {
  States states = 0;         ///< None for a system that visits no rows.
  bool takes_turns = false;  ///< Otherwise it visits every sleeper in every run.
  bool takes_time = false;
};

struct Info {
  u32 position = 0;
  u32 focus = 0;
  u32 event = 0;
  List<ProfileInfo> profiles{};
  List<VisitorInfo> systems{};  ///< In schedule order.
};

}  // namespace swath::core::dormancy
