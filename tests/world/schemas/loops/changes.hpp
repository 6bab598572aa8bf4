#pragma once

#include <loops/world.hpp>

namespace loops::systems {

inline void changed_levels(swath::Entity entity, Log& log) { log.add({entity}); }
inline void added_levels(swath::Entity entity, Log& log) { log.add({entity}); }
inline void changed_either(swath::Entity entity, Log& log) { log.add({entity}); }
inline void changed_reds(swath::Entity entity, Log& log) { log.add({entity}); }
inline void added_tags(swath::Entity entity, Log& log) { log.add({entity}); }
inline void changed_trusters(swath::Entity entity, Log& log) { log.add({entity}); }

inline void changed_trust(swath::Entity source, swath::Entity target, Log& log) { log.add({source, 0, target}); }
inline void added_trust(swath::Entity source, swath::Entity target, Log& log) { log.add({source, 0, target}); }
inline void trust_of_changed(swath::Entity source, swath::Entity target, Log& log) { log.add({source, 0, target}); }
inline void trust_in_extras(swath::Entity target, const Extra& extra, Log& log) { log.add({target, extra.n}); }

/// Always writes, but changes only a negative number.
inline void clamp(int& n) { n = n < 0 ? 0 : n; }

inline void clamp_level(Level& level) { clamp(level.n); }
inline void clamp_targets(Level& target) { clamp(target.n); }
inline void clamp_trust(Trusts& trusts) { clamp(trusts.n); }
inline void clamp_linked(const Link& link, swath::Lookup<Level>& levels) { levels.modify(link.to, clamp_level); }

inline void clamp_optional(Level* level, Glow* glow) {
  if (level != nullptr) clamp(level->n);
  if (glow != nullptr) clamp(glow->n);
}

inline void count_change(Value& changes) { ++changes.n; }
inline void raise_changed(Level& level) { ++level.n; }

}  // namespace loops::systems
