# A system that is all arithmetic, which is where threads should pay in full.
name: orbits
bodies: systems.hpp

components:
  Moon: {fields: {x: f32, y: f32, vx: f32, vy: f32}}

systems:
  integrate: {args: [write Moon]}
