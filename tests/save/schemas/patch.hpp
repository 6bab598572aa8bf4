#pragma once

#include <patch/world.hpp>

namespace patch::systems {

inline void rust(Armour& armour, const swath::Time& time) { armour.rating -= time.dt; }
inline void pay(Paid& paid, const swath::Time& time) { paid.seconds += time.dt; }
inline void wound(const Harm& harm, Life& life) { life.hp -= harm.amount; }
inline void ache(Tally& tally) { ++tally.hurt; }
inline void mourn(Tally& tally) { ++tally.mourned; }
inline void forget(const Stunned& stunned, Tally& tally) { tally.lost += stunned.cause == "unknown" ? 1 : 0; }

}  // namespace patch::systems
