#pragma once

#include <cstdint>

#include <sandbox/world.hpp>

namespace sandbox::systems {

using swath::Entity;

inline void run_script(Commands& commands) { probe::Script<Commands>::run(commands); }

inline void warm(Heat& heat, const Charge& charge) { heat.n += charge.n % 3; }
inline void discharge(Charge& charge, swath::Pairs<Likes> fans) { charge.n += static_cast<std::uint32_t>(fans.size()); }
inline void follow(Heat& heat, const Heat& leader) { heat = leader; }
inline void inherit(Heat& heat, const Heat& parent) { heat.n = parent.n + 1; }
inline void absorb(const Ping& ping, Heat& heat) { heat.n = heat.n * 3 + ping.n; }

inline void admire(Likes& likes, Heat& idol) {
  idol.n += likes.n;
  likes.n /= 2;
}

inline void pings(const Ping& ping, Log& log) { log.add("pings", {ping.about, ping.n}); }
inline void old_pings(const Ping& ping, Log& log) { log.add("old_pings", {ping.about, ping.n}); }

inline void changed_heat(Entity e, const Heat& heat, Log& log) { log.add("changed_heat", {e, heat.n}); }
inline void flagged_heat(Entity e, const Heat& heat, Log& log) { log.add("flagged_heat", {e, heat.n}); }
inline void changed_charge(Entity e, const Charge& charge, Log& log) { log.add("changed_charge", {e, charge.n}); }
inline void added_marks(Entity e, Log& log) { log.add("added_marks", {e}); }
inline void added_cargo(Entity e, const Cargo& cargo, Log& log) { log.add("added_cargo", {e, cargo.n}); }
inline void lost_heat(Entity e, const Heat& heat, Log& log) { log.add("lost_heat", {e, heat.n}); }
inline void lost_notes(Entity e, const Note& note, Log& log) { log.add("lost_notes", {e, note.n}); }
inline void lost_cargo(Entity e, const Cargo& cargo, Log& log) { log.add("lost_cargo", {e, cargo.n}); }

inline void changed_likes(Entity s, Entity t, const Likes& pair, Log& log) { log.add("changed_likes", {s, pair.n, t}); }
inline void lost_follows(Entity s, Entity t, const Follows& pair, Log& log) { log.add("lost_follows", {s, pair.n, t}); }
inline void lost_needs(Entity s, Entity t, const Needs& pair, Log& log) { log.add("lost_needs", {s, pair.n, t}); }
inline void lost_parents(Entity s, Entity t, Log& log) { log.add("lost_parents", {s, 0, t}); }

inline void added_follows(Entity s, Entity t, const Follows& pair, Log& log) {
  log.add("added_follows", {s, pair.n, t});
}

}  // namespace sandbox::systems
