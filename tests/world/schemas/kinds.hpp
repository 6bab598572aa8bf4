#pragma once

#include <kinds/world.hpp>

#include "probe.hpp"

namespace kinds::systems {

inline void run_script(Commands& commands) { probe::Script<Commands>::run(commands); }

inline void draw(const Position& /*position*/, Display& display) { ++display.drawn; }

inline void touch_scalars(Scalars& scalars, Vectors& vectors) {
  scalars.on = !scalars.on;
  ++scalars.tiny;
  --scalars.qword;
  scalars.precise *= 2;
  vectors.up.z = vectors.flat.y;
  vectors.turn.x = vectors.colour.w;
}

inline void think(swath::Entity self, Brain& brain, Terrain& terrain) {
  brain.mood = Mood::asleep;
  brain.seen[3] = self;
  brain.path.emplace_back(1.0F, 2.0F, 3.0F);
  brain.motto += '!';
  terrain.heights.back() += brain.limits.range.high;
}

inline void touch_foreign(Collider& collider, Sprite& sprite, Weight& weight) {
  collider.radius *= 2;
  sprite.frame += static_cast<int>(sprite.sheet.size());
  weight.density += weight.mass;
}

inline void replace_body(Rigid& rigid) { rigid.body = std::make_unique<foreign::Tracked>(rigid.body->id() + 1); }

inline void touch_lanes(Simd& simd) { simd.lanes.values[3] += foreign::aligned(simd.lanes) ? 1.0F : 0.0F; }

inline void take_from_link(Owner& owner, const Link& link, const swath::Lookup<Owner>& owners) {
  owners.read(link.to, [&](const Owner& other) { owner.item = other.item; });
}

inline void keep_parcels(const Parcel& parcel, Vault& vault) { vault.items.push_back(parcel.item); }
inline void keep_owned(const Owner& owner, Vault& vault) { vault.items.push_back(owner.item); }
inline void keep_held(const Holds& holds, Vault& vault) { vault.items.push_back(holds.item); }

}  // namespace kinds::systems
