#pragma once

#include <realm/world.hpp>

namespace realm::systems {

using swath::Time;

inline void greet(Seen& seen) { ++seen.setup; }
inline void full(Paid& paid, const Time& time) { paid.full += time.dt; }
inline void cheap(Paid& paid, const Time& time) { paid.cheap += time.dt; }
inline void far(Paid& paid, const Time& time) { paid.far += time.dt; }
inline void asleep(Paid& paid, const Time& time) { paid.asleep += time.dt; }
inline void always(Paid& paid, const Time& time) { paid.always += time.dt; }
inline void gated(Paid& paid, const Time& time) { paid.gated += time.dt; }
inline void stepped(Paid& paid, const Time& time) { paid.stepped += time.dt; }
inline void by_hand(Paid& paid, const Time& time) { paid.by_hand += time.dt; }

inline void loaded(Paid& paid, Seen& seen, const Time& time) {
  paid.loaded += time.dt;
  ++seen.loaded;
}

inline void drift(Position& position, const Drift& drift) { position.x += drift.x; }
inline void charm(Charm& charm, const Time& time) { charm.seconds += time.dt; }
inline void draw(Seen& seen) { ++seen.drawn; }
inline void moody(Seen& seen) { ++seen.moods; }
inline void chat(Knows& knows, const Time& time) { knows.seconds += time.dt; }

inline void descend(Depth& depth, const Depth& parent, Seen& seen) {
  depth.level = parent.level + 1;
  ++seen.pairs;
}

inline void wake(const StateChanged& event, Totals& totals) { totals.wakings += event.to == swath::State::active; }
inline void mourn(Totals& totals) { ++totals.hats_lost; }
inline void count(Totals& totals, const Time& time) { totals.stepped += time.dt; }

}  // namespace realm::systems
