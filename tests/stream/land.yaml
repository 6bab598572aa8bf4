# Houses that stream, with every kind of data on them.
name: land
bodies: land.hpp

enums:
  Mood: {values: [calm, alert]}
  Layer: {flags: [ground, roof, cellar]}

types:
  Range: {fields: {low: f32 = -1, high: f32 = 1}}
  Texture: {cpp: "std::shared_ptr<int>", include: <memory>}

components:
  Position: {fields: {x: f32, y: f32}}
  Player:
  House: {fields: {rooms: i32 = 3, age: f32}}
  Sign: {fields: {text: string}}
  Burning: {storage: sparse, fields: {heat: u8 = 9}}
  Haunted: {storage: sparse}
  Mesh: {transient: true, fields: {texture: Texture}}
  Paint: {fields: {texture: Texture}}
  Numbers: {fields: {on: bool, tiny: i8, wide: i64, huge: u64, single: f32, precise: f64}}
  Plan:
    fields:
      mood: Mood
      layers: Layer
      facing: vec3
      owner: entity
      guests: {type: entity, count: 2}
      ranges: list<Range>
      lamps: list<bool>
      builds: Prefab

resources:
  Census: {fields: {mayor: entity, births: u32, edits: u32, rooms_lost: i32, losses: u32}}

relations:
  ChildOf: {targets: one, acyclic: true, on_target_despawn: despawn}
  Inside: {targets: one, dormancy: inherit}
  Sees: {}
  Owes: {fields: {coins: i32 = 1}}

prefabs:
  Hut: {components: {Position: {x: 1, y: 2}, House: {rooms: 1}, Haunted: {}}}

spatial:
  Nearby: {kind: grid, position: Position, with: [House]}

dormancy:
  position: Position
  focus: Player
  profiles:
    House: {dormant: 50, unloaded: 100, stream: true}
    Sign: {dormant: 50, unloaded: 100}

systems:
  age: {args: [write House, time]}
  count_births: {args: [write Census], added: [House], states: [active, dormant, unloaded]}
  count_edits: {args: [write Census], changed: [Sign]}
  count_losses: {run: per removed House, args: [read House, write Census]}
