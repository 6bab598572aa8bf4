name: landscape
bodies: systems.hpp

components:
  Position: {fields: {x: f32, y: f32, z: f32}}
  Shape: {fields: {width: f32, depth: f32, height: f32, heading: f32, model: u32}}
  Wear: {fields: {health: f32 = 100, age: f32}}
  Player: {}

dormancy:
  position: Position
  focus: Player
  profiles:
    Shape: {dormant: 300, unloaded: 800, stream: true}

systems:
  weather: {args: [write Wear, time]}
