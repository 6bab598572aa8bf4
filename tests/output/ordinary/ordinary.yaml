# Loops that people write every day. Each body divides, in the part that has to be vectorised.
name: ordinary
bodies: systems.hpp

enums:
  Mood: [calm, alert, angry]
  Layer: {flags: [player, enemy]}
components:
  Transform: {fields: {position: vec3, rotation: quat}}
  Motion: {fields: {velocity: vec3, goal: vec3, mass: f32}}
  Health: {fields: {hp: f32, max: f32}}
  Armour: {fields: {rating: f32, wear: f32}}
  Boost: {fields: {factor: f32}}
  Brain: {fields: {fear: f32, mood: Mood, layer: Layer}}
  Lamp: {fields: {charge: f32, lit: bool}}
  Watched: {fields: {x: f32, y: f32, steps: u8}}
  Orbit: {fields: {angle: f64, period: f64}}
  Frozen: {}
  Stunned: {storage: sparse}
resources:
  Weather: {fields: {wind: vec3, damping: f32}}

systems:
  with_glm: {args: [write Transform, write Motion, time]}
  with_a_quaternion: {args: [read Transform, write Motion]}
  with_helpers: {args: [write Transform, write Motion, write Health, read Weather, time]}
  reading_optional: {args: [write Health, read optional Armour]}
  writing_optional: {args: [read Health, write optional Armour]}
  with_two_optionals: {args: [write Health, read optional Armour, read optional Boost]}
  with_an_optional_tag: {args: [write Health, read optional Frozen]}
  with_enums: {args: [write Brain, read Health]}
  reading_a_bool: {args: [write Health, read Lamp]}
  writing_a_bool: {args: [write Lamp, time]}
  with_doubles: {args: [write Orbit, time]}
  with_filters: {args: [write Health], with: [Frozen], without: [Stunned]}
  observed: {args: [write Watched, read Boost]}
  observing: {args: [write Health, read Watched], changed: [Watched]}
  calling_out: {args: [write Health]}
