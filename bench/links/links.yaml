# Relations in shapes that `hunt` lacks: many targets for one source, and sources spread over many archetypes.
name: links
bodies: systems.hpp

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Tag0:
  Tag1:
  Tag2:
  Tag3:
  Tag4:
  Tag5:
  Tag6:
  Tag7:

relations:
  Spring: {fields: {stiffness: f32}}
  Leash:  {fields: {stiffness: f32}, targets: one}

systems:
  pull_springs: {run: per pair Spring, args: [read Spring, write Velocity, read Position, read target.Position]}
  pull_leashes: {run: per pair Leash, args: [read Leash, write Velocity, read Position, read target.Position]}
