# Birds that use every shape of loop, with arithmetic that would show any change in rounding or order.
import: [types.yaml]
bodies: flight.hpp

components:
  Place: {fields: {at: vec3}}
  Motion: {fields: {velocity: vec3, spin: f64}}
  Stamina: {fields: {left: f32 = 1, mood: Mood}}
  Hawk:
  Grounded:
  Gliding: {storage: sparse}
  Wind: {storage: sparse, fields: {push: f32}}

resources:
  Tally: {fields: {escapes: u32, strikes: u32, damage: f32}}
  Roost: {fields: {birds: list<entity>}}

events:
  Strike: {fields: {victim: entity, force: f32}}

relations:
  Chases: {targets: one, fields: {seconds: f32}}

systems:
  launch: {args: [entity, write Motion, random, commands], with: [Grounded]}
  fall: {args: [write Motion, read optional Wind, time], without: [Gliding]}
  drag: {args: [write Motion, time]}
  fly: {args: [write Place, read Motion, time]}
  bounce: {args: [write Place, write Motion]}
  spin: {args: [write Motion, random], any_of: [Hawk, Wind]}
  aim: {args: [entity, read Roost, random, commands], with: [Hawk], without: [Chases]}
  chase: {run: per pair Chases, args: [write Chases, write Place, read target.Place, time]}
  collide: {run: per pair Chases, args: [entity, target, read Chases, read Motion, send Strike, commands]}
  hurt: {run: per event Strike, args: [read Strike, write victim.Stamina, write Tally]}
  count_escapes: {run: per removed Chases, args: [write Tally]}
  heal: {args: [write Stamina], changed: [Stamina]}
  land: {args: [entity, read Place, commands], without: [Grounded, Hawk]}
