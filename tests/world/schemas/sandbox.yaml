# The world that the model test plays in. Every value is one number, so that the model can treat them all alike.
name: sandbox
bodies: sandbox.hpp

components:
  Heat: {fields: {n: u32}}
  Cargo: {fields: {n: u32, label: string}}
  Flag:
  Charge: {storage: sparse, fields: {n: u32}}
  Note: {storage: sparse, fields: {n: u32, label: string}}
  Marked: {storage: sparse}

relations:
  Follows: {targets: one, fields: {n: u32}}
  Likes: {fields: {n: u32}}
  Needs: {acyclic: true, fields: {n: u32, label: string}}
  ChildOf: {targets: one, acyclic: true, on_target_despawn: despawn}
  BoundTo: {on_target_despawn: despawn}

events:
  Ping: {fields: {about: entity, n: u32}}

resources:
  Control: {fields: {simulating: bool = true, listening: bool = true}}
  Log: {cpp: probe::Log, include: probe.hpp, transient: true}

systems:
  run_script: {run: once, args: [commands], effects: true}

  warm: {args: [write Heat, read Charge], without: [Marked]}
  discharge: {args: [write Charge, sources Likes], any_of: [Flag, target of Follows]}
  follow: {run: per pair Follows, args: [write Heat, read target.Heat]}
  admire: {run: per pair Likes, args: [write Likes, write target.Heat], with: [Flag]}
  inherit: {run: per pair ChildOf, order: targets_first, args: [write Heat, read target.Heat]}
  absorb: {run: per event Ping, args: [read Ping, write about.Heat]}

  pings: {run: per event Ping, args: [read Ping, write Log]}
  changed_heat: {args: [entity, read Heat, write Log], changed: [Heat]}
  lost_heat: {run: per removed Heat, args: [entity, read Heat, write Log]}
  added_marks: {args: [entity, write Log], added: [Marked]}
  changed_likes: {run: per pair Likes, args: [entity, target, read Likes, write Log], changed: [Likes]}
  lost_follows: {run: per removed Follows, args: [entity, target, read Follows, write Log]}

  flagged_heat: {args: [entity, read Heat, write Log], changed: [Heat], with: [Flag]}
  changed_charge: {args: [entity, read Charge, write Log], changed: [Charge]}
  lost_notes: {run: per removed Note, args: [entity, read Note, write Log]}
  lost_parents: {run: per removed ChildOf, args: [entity, target, write Log]}

  old_pings: {run: per event Ping, args: [read Ping, write Log]}
  added_cargo: {args: [entity, read Cargo, write Log], added: [Cargo]}
  added_follows: {run: per pair Follows, args: [entity, target, read Follows, write Log], added: [Follows]}
  lost_cargo: {run: per removed Cargo, args: [entity, read Cargo, write Log]}
  lost_needs: {run: per removed Needs, args: [entity, target, read Needs, write Log]}

schedule:
  script: {systems: [run_script], run: manual}
  simulate: {systems: [warm, discharge, follow, admire, inherit, absorb], when: Control.simulating}
  every_tick: [pings, changed_heat, lost_heat, added_marks, changed_likes, lost_follows]
  stepped: {systems: [flagged_heat, changed_charge, lost_notes, lost_parents], step: 0.25, when: Control.listening}
  seldom: {systems: [old_pings, added_cargo, added_follows, lost_cargo, lost_needs], run: manual}
