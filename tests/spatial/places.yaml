# Each kind, shape, precision and storage at least once. Every further index adds seconds to the build.
name: places
bodies: systems.hpp

enums:
  Layer: {flags: [red, green, blue]}

types:
  Pair: {fields: {x: f64, y: f64}}

components:
  Flat: {fields: {x: f32, y: f32}}
  Pose: {fields: {spin: f32, at: vec3}}
  Wide: {fields: {x: f64, y: f64}}
  Ball: {fields: {radius: f32, layer: Layer}}
  Crate: {storage: sparse, fields: {half: Pair, offset: Pair, layer: Layer}}
  Listed: {storage: sparse}
  Solid:
  Drift: {fields: {x: f32, growth: f32}}
  Fuse: {fields: {ticks: i32}}
  Census: {fields: {before: u32, after: u32}}

spatial:
  Dots: {kind: grid, position: Flat, cell: 10}
  Balls: {kind: grid, position: Pose.at, cell: 10, radius: Ball.radius, layer: Ball.layer}
  Cloud: {kind: octree, position: Pose.at, leaf_size: 4, radius: Ball.radius, layer: Ball.layer, with: [Solid]}
  Tiles: {kind: grid, position: Wide, cell: 7, half_extent: Crate.half, offset: Crate.offset, layer: Crate.layer}
  Crates:
    kind: quadtree
    position: Wide
    max_depth: 5
    leaf_size: 8
    half_extent: Crate.half
    offset: Crate.offset
    layer: Crate.layer
    with: [Listed]

systems:
  drift: {args: [read Drift, write optional Flat, write optional Pose, write optional Wide, write optional Ball]}
  count_and_leave: {args: [write Census, write Flat, read Dots]}
  count_again: {args: [write Census, read Flat, read Dots]}
  burn: {args: [entity, write Fuse, commands]}
