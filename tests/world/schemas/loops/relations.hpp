#pragma once

#include <cstdint>

#include <loops/world.hpp>

namespace loops::systems {

inline void list_likes(swath::Entity source, swath::Entity target, const Likes& likes, Log& log) {
  log.add({source, likes.n, target});
}

inline void list_red_likes(swath::Entity source, swath::Entity target, Log& log) { log.add({source, 0, target}); }

inline void size_up(Hunts& hunts, const Extra& prey, const Bonus* bonus) {
  hunts.n += prey.n + (bonus != nullptr ? bonus->n : 0);
}

inline void follow(Value& value, const Value& target) { value = target; }
inline void gather(Value& value, const Value& target) { value.n += target.n; }
inline void feed(const Likes& likes, Value& target) { target.n += likes.n; }
inline void inherit(Value& value, const Value& parent) { value.n = parent.n + 1; }
inline void list_needs(swath::Entity source, swath::Entity target, Log& log) { log.add({source, 0, target}); }

inline void return_likes(Likes& likes, swath::Pairs<Likes> fans) {
  likes.n = 0;
  for (const auto& fan : fans) likes.n += fan.value.n;
}

inline void list_ends(swath::Entity entity, swath::Pairs<Likes> targets, swath::Pairs<Likes> sources, Log& log) {
  log.add({entity, static_cast<std::int64_t>(targets.size())});
  for (const auto& [target, likes] : targets) log.add("targets", {entity, likes.n, target});
  for (const auto& [source, likes] : sources) log.add("sources", {source, likes.n, entity});
}

inline void count_hunters(Value& value, swath::Pairs<Hunts> hunters) { value.n = static_cast<int>(hunters.size()); }

inline void lost_likes(swath::Entity source, swath::Entity target, const Likes& likes, Log& log) {
  list_likes(source, target, likes, log);
}

inline void lost_hunts(swath::Entity source, swath::Entity target, const Hunts& hunts, Log& log) {
  log.add({source, hunts.n, target});
}

}  // namespace loops::systems
