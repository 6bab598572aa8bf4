# Legal, but hostile to a generator that pastes names and text into C++.
name: awkward
bodies: stubs.hpp

enums:
  One: {doc: "*/ ends a comment, /* starts one", values: [only]}
  Kind: [Kind, value, awkward, std, swath, table, World]
  a_: {flags: [a_, b_, Flags, op]}
  Wide:
    flags: [a0, a1, a2, a3, a4, a5, a6, a7, b0, b1, b2, b3, b4, b5, b6, b7, c0, c1, c2, c3, c4, c5, c6, c7,
            d0, d1, d2, d3, d4, d5, d6, d7, e0, e1, e2, e3, e4, e5, e6, e7, f0, f1, f2, f3, f4, f5, f6, f7,
            g0, g1, g2, g3, g4, g5, g6, g7, h0, h1, h2, h3, h4, h5, h6, h7]

types:
  Empty: {doc: "ends in a backslash \\\nand in a trigraph ??/\n\nspaces after one \\  \t é"}
  Point: {cpp: theirs::Point, include: theirs.hpp, fields: {x: f32, y: f32 = 2}}
  Pointer: {cpp: "theirs::Hidden*", include: theirs.hpp}
  Text: {cpp: "const char*"}
  Owner: {cpp: "std::unique_ptr<int>", include: <memory>, copy: false}
  Number: {cpp: unsigned long long}
  range: {fields: {range: f32, length: f32, size: u8}}
  theirs: {fields: {begin: u8}}

components:
  Schema: {fields: {Block: f32, Lanes: f32, std: u8, value: i64, swath: entity, glm: vec2, awkward: range}}
  Work: {fields: {Work: f32, row: f32, block: f32, load: u8, store: u8, lanes: u8, split: bool, u32: u32}}
  Rows: {fields: {Kind: Kind = Kind, One: One, range: {type: range, default: {range: 1}}, other: Kind = std}}
  Time: {fields: {a_b: f32, aB: f32, AB: f32, _: f32, _1: f32, Class: f32, Errno: f32, a: Point, a_x: f32}}
  Entity: {fields: {x: f32, y: f32, radius: f32, layer: Wide = h7 | a0, flags: a_ = a_ | op}}
  Body: {storage: sparse, fields: {alloca: f32, va_arg: i8, Prefab: Prefab = spawn}}
  Switch: {fields: {nothing: Empty}}
  Errno: {fields: {nothing: {type: Empty, count: 2}, something: f32}}
  Hollow: {storage: sparse, fields: {nothing: Empty}}
  row: {fields: {x: f64, y: f64}}
  work: {fields: {work: f32}}
  id: {}
  has: {storage: sparse}
  Collider:
    cpp: ::theirs::Collider
    include: theirs.hpp
    fields: {centre: Point, masks: {type: u8, count: 2, default: [1, 255]}, solid: bool = true}
  Raw: {cpp: "::theirs::Hidden*", include: theirs.hpp}
  Pointers: {fields: {to: Pointer, text: Text, many: list<Pointer>, number: Number}}
  Owned: {transient: true, fields: {owner: Owner, owners: list<Owner>}}
  Extremes:
    fields:
      i8: i8 = -128
      i32: i32 = -2147483648
      i64: i64 = -9223372036854775808
      u32: u32 = 4294967295
      u64: u64 = 18446744073709551615
      largest: f32 = 3.4028235e38
      tiny: f32 = 1e-45
      zero: f32 = -0.0
      tinier: f64 = 5e-324
      huge: f64 = 1.7976931348623157e308
      odd: {type: vec3, default: [nan, inf, -inf]}
      turns: {type: quat, count: 2}
      text: {type: string, default: "\"quoted\" \\ ??/ ??= \0 1 é \n %s {{ x }} */"}
      texts: {type: list<string>, default: [a, b]}
      truths: {type: list<bool>, default: [true]}
      grid: {type: list<list<i64>>, default: [[], [1], [-9223372036854775808, 2]]}
      nothings: {type: list<Empty>, default: [{}]}
      single: {type: string, count: 1, default: [a]}

resources:
  info: {fields: {resource: bool, info: bool}}
  Blank: {}
  Device: {cpp: "::theirs::Device", include: theirs.hpp, extern: true}
events:
  event: {fields: {event: entity, index: entity, swath: entity}}
  Signal: {}
relations:
  role: {fields: {role: bool}, acyclic: true}
  pair: {}
prefabs:
  spawn: {components: {Extremes: {texts: [c, d], i64: 1}, Collider: {centre: {x: 1}}, Schema: {awkward: {size: 1}}}}
  expand: {extends: spawn}
  Bare: {components: {}}
queries:
  query: {args: [entity, read row, read optional id]}
  Everyone: {args: []}
spatial:
  store: {position: Entity, radius: Entity.radius, layer: Entity.layer, with: [has]}
  batch: {kind: quadtree, position: row}
dormancy: {position: row, focus: id, profiles: {work: {unloaded: inf}}}

systems:
  Schema: {doc: "\\", args: [write Schema, write Work, write Rows, write Time, time, write Entity, entity]}
  Work: {args: [write Body, write Switch, write Errno, write Hollow, write row, write work, read id, read has]}
  move: {args: [write Collider, write Raw, write Pointers, write Owned, write Extremes], when: info.resource}
  move_loop: {args: [read info, write Blank, read Device, read query, read Everyone, read store, read batch]}
  move_kernel: {args: [read any Raw, write any Collider, read any Switch, read optional Raw, random, commands]}
  watch: {changed: [Schema, Switch, Errno, Hollow, Collider, Raw, Pointers, Extremes, id, role]}
  store_index: {run: per event event, args: [read event, write event.row, read index.row, read swath.work, random]}
  work: {run: per pair role, order: targets_first, args: [write role, read target.work, write work, entity, target]}
  pair: {run: per pair pair, changed: [pair], args: [read pair, targets pair, sources role]}
  signal: {run: per event Signal, args: [send Signal, receive event]}
  removed: {run: per removed Raw, args: [read Raw]}
  released: {run: per removed Owned, args: [read Owned]}
  unseen: {run: per removed id}
  World: {run: once, args: [world, commands]}
  Phase: {run: once}
  swath: {run: once, args: [time]}
  std: {run: once, args: [receive Signal]}
  awkward: {run: once, args: [read info]}
  systems: {}
  main: {run: once}
schedule:
  Phase: [Schema, Work, move, move_loop, move_kernel, watch, store_index, work, pair, signal, removed, released]
  std: {doc: "\\", step: 1e-30, when: not info.info, systems: [flush, unseen, World, Phase, swath, std, awkward]}
  alloca: [systems, main, flush]
  empty: []
