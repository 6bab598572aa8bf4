# The other way of keeping everything: two axes in double precision, a nested and sparse position, a sparse focus.
name: chart

types:
  Spot: {fields: {x: f64, y: f64}}

components:
  Place: {storage: sparse, fields: {name: string, spot: Spot}}
  Eye:   {storage: sparse}

dormancy:
  position: Place.spot
  focus: Eye
  profiles:
    Place: {dormant: 1, unloaded: 2}
