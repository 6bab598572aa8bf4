name: neighbours

components:
  Flat: {fields: {x: f32, y: f32}}
  Solid: {fields: {x: f32, y: f32, z: f32}}

spatial:
  Grid: {kind: grid, position: Flat}
  Quadtree: {kind: quadtree, position: Flat}
  Octree: {kind: octree, position: Solid}
