# A game as it was released. format_1.save was made with it, so it must not change.
name: launch
version: 1
bodies: launch.hpp

enums:
  Mood: [calm, angry, sleepy]
  Layer: {flags: [player, enemy, scenery]}
types:
  Range:   {fields: {low: f32, mid: f32, high: f32}}
  Texture: {cpp: "std::shared_ptr<int>", include: <memory>}

components:
  Position: {fields: {x: f32, y: f32}}
  Health:   {fields: {points: f32, armour: u8, lives: i8}}
  Player:   {}
  Npc:      {}
  Ghost:    {fields: {since: i64, haunts: list<entity>}}
  Name:     {fields: {text: string}}
  Paid:     {fields: {seconds: f64, luck: u32}}
  Stunned:  {storage: sparse, fields: {left: f32}}
  Chosen:   {storage: sparse}
  Sprite:   {fields: {texture: Texture}}
  Mesh:     {transient: true, fields: {texture: Texture}}
  Brain:
    fields:
      mood: Mood
      layers: Layer
      home: vec2
      rival: entity
      kind: Prefab
      seen: {type: u16, count: 2}
      ranges: list<Range>
      answers: list<bool>
      words: list<list<string>>

resources:
  Tally:   {fields: {hurt: u32, lost: u32, mourned: u32, drawn: u32, met: u32, steps: u32}}
  Weather: {fields: {rain: f32}}
  Cache:   {transient: true, fields: {hits: u32}}
events:
  Damage: {fields: {victim: entity, amount: f32}}
relations:
  Knows:   {fields: {trust: i16}}
  ChildOf: {targets: one, acyclic: true, on_target_despawn: despawn}
  Owes:    {fields: {coins: u32}}
prefabs:
  Dog: {components: [Position]}
  Elk: {components: [Position]}
spatial:
  Nearby: {kind: grid, position: Position}

dormancy:
  position: Position
  focus: Player
  profiles:
    Ghost: {dormant: 5, unloaded: 100}
    Npc:   {dormant: 10, unloaded: 30}

systems:
  wander: {args: [write Position, time], with: [Player]}
  pay:    {args: [write Paid, time, random]}
  hurt:   {args: [read Damage, write victim.Health], run: per event Damage}
  step:   {args: [write Tally], run: once}
  ache:   {args: [write Tally], with: [Health], changed: [Health]}
  meet:   {args: [write Tally], run: per pair Knows, added: [Knows]}
  mourn:  {args: [read Name, write Tally], run: per removed Name}
  forget: {args: [write Tally], run: per removed Stunned}
  draw:   {args: [receive Damage, write Tally], run: once}

schedule:
  update: [wander, pay, hurt]
  fixed:  {systems: [step], step: 1/50}
  review: {systems: [ache, meet, mourn, forget, draw], run: manual}
