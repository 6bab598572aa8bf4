# The `frame` world without its poison, and asleep beyond 300 m. It keeps the name, so that it can use the same bodies.
name: frame
bodies: systems.hpp

components:
  Position: {fields: {x: f32, y: f32, z: f32}}
  Velocity: {fields: {x: f32, y: f32, z: f32}}
  Body:     {fields: {ax: f32, ay: f32, az: f32, drag: f32, bounce: f32, mass: f32}}
  Health:   {fields: {hp: f32, max: f32, regen: f32}}
  Poison:   {fields: {dps: f32, left: f32}}
  Sprite:   {fields: {time: f32, rate: f32, frame: u32, frames: u32, texture: u32, tint: u32}}
  Player:   {}

resources:
  Switches: {fields: {running: bool = true}}

dormancy:
  position: Position
  focus: Player
  profiles:
    Health: {dormant: 300, unloaded: 800}

systems:
  accelerate: {args: [write Velocity, read Body, time], states: [active]}
  drag:       {args: [write Velocity, read Body, time], states: [active]}
  move:       {args: [write Position, read Velocity, time]}
  bounce:     {args: [write Position, write Velocity, read Body], states: [active]}
  regenerate: {args: [write Health, time]}
  animate:    {args: [write Sprite, time], states: [active]}

schedule:
  update: {systems: [accelerate, drag, move, bounce, regenerate, animate], when: Switches.running}
