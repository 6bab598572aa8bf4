# Every kind of data, and a small simulation. `kinds/types.yaml` arrives twice: directly, and through `flight.yaml`.
name: kinds
bodies: kinds.hpp
import: [kinds/types.yaml, kinds/flight.yaml]

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health: {fields: {hp: i32 = 100, armour: i32 = 5}}
  Frozen:
  Stunned: {storage: sparse, fields: {left: i32}}
  Selected: {storage: sparse}
  Link: {fields: {to: entity}}
  Party: {storage: sparse, fields: {squads: list<Squad>}}
  Scalars:
    fields:
      on: bool = true
      tiny: i8 = -128
      narrow: i16 = -32768
      medium: i32 = -2147483648
      wide: i64 = -9223372036854775808
      octet: u8 = 255
      word: u16 = 65535
      dword: u32 = 4294967295
      qword: u64 = 18446744073709551615
      single: f32 = 1e-3
      precise: f64 = 0.1
      endless: f32 = -inf
  Vectors:
    fields:
      flat: vec2
      up: {type: vec3, default: [0, 1, 0]}
      colour: vec4
      turn: quat
  Brain:
    doc: One field of each compound kind.
    fields:
      mood: Mood = alert
      hears: {type: Layer, default: [player, wall]}
      seen: {type: entity, count: 4}
      path: list<vec3>
      motto: {type: string, default: "say \"No\" \\ ??/ */\n"}
      limits: Limits
      summons: Prefab = Alpha
  Terrain: {fields: {heights: {type: f32, count: 4096}}}
  Material: {fields: {texture: Texture}}
  Collider: {cpp: foreign::Circle, include: foreign.hpp, fields: {radius: f32, group: i32}}
  Sprite: {cpp: foreign::Animation, include: foreign.hpp, fields: {frame: i32}}
  Weight: {cpp: foreign::Matter, include: foreign.hpp, fields: {mass: f32}}
  Rigid: {transient: true, fields: {body: Handle}}
  Cache: {transient: true, fields: {cost: i32}}
  Simd: {fields: {scale: u8, lanes: Lanes}}
  Owner: {fields: {flag: u8, item: Tracked}}
  Borrower: {storage: sparse, fields: {item: Tracked}}

resources:
  Score: {fields: {points: u32 = 3, names: list<string>}}
  Vault: {fields: {items: list<Tracked>}}
  Display: {cpp: foreign::Screen, include: foreign.hpp, extern: true}

events:
  Parcel: {fields: {item: Tracked}}

relations:
  Holds: {fields: {item: Tracked}}
  ChildOf: {targets: one, acyclic: true, on_target_despawn: despawn}

prefabs:
  Wolf: {components: {Position: {x: 1}, Health: {hp: 40, armour: 7}, Selected: {}}}
  Alpha: {extends: Wolf, components: {Health: {hp: 90}, Stunned: {left: 2}}}

systems:
  run_script: {run: once, args: [commands], effects: true}
  draw: {args: [read Position, write Display]}
  touch_scalars: {args: [write Scalars, write Vectors]}
  think: {args: [entity, write Brain, write Terrain]}
  touch_foreign: {args: [write Collider, write Sprite, write Weight]}
  replace_body: {args: [write Rigid]}
  touch_lanes: {args: [write Simd]}
  take_from_link: {args: [write Owner, read Link, read any Owner]}
  keep_parcels: {run: per event Parcel, args: [read Parcel, write Vault]}
  keep_owned: {run: per removed Owner, args: [read Owner, write Vault]}
  keep_held: {run: per removed Holds, args: [read Holds, write Vault]}

schedule:
  flight: [launch, fall, drag, fly, bounce, spin, aim, chase, collide, flush, hurt, count_escapes, heal, land]
  keep: [keep_parcels, keep_owned, keep_held]
  script: {systems: [run_script], run: manual}
  draw: {systems: [draw], run: manual}
  touch: {systems: [touch_scalars, think, touch_foreign, replace_body, touch_lanes, take_from_link], run: manual}
