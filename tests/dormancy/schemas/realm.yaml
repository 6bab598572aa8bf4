name: realm
bodies: realm.hpp

components:
  Position: {fields: {x: f32, y: f32, z: f32}}
  Player:   {}
  Npc:      {}
  Vehicle:  {}
  Ghost:    {storage: sparse}
  Hat:      {fields: {name: string}}
  Drift:    {fields: {x: f32}}
  Mood:     {fields: {value: u32}}
  Charm:    {storage: sparse, fields: {seconds: f64}}
  Depth:    {fields: {level: u32}}
  Seen:
    doc: How many visits the entity has had from some of the systems.
    fields: {setup: u32, loaded: u32, drawn: u32, moods: u32, pairs: u32}
  Paid:
    doc: The sum of `dt` that each system gave the entity.
    fields:
      {full: f64, cheap: f64, loaded: f64, far: f64, asleep: f64, always: f64, stepped: f64, gated: f64, by_hand: f64}

resources:
  Gate:   {fields: {open: bool = true}}
  Totals: {fields: {stepped: f64, wakings: u32, hats_lost: u32}}

relations:
  Riding:  {targets: one, dormancy: inherit}
  ChildOf: {targets: one, acyclic: true, on_target_despawn: despawn}
  Knows:   {fields: {seconds: f64}}

spatial:
  Nearby: {kind: grid, position: Position, with: [Hat]}

dormancy:
  position: Position
  focus: Player
  profiles:
    Ghost:   {dormant: 20, unloaded: 20}
    Vehicle: {dormant: 50, unloaded: 150, interval: 3, margin: 10}
    Npc:     {dormant: 30, unloaded: 80}

systems:
  greet:   {args: [write Seen]}
  full:    {args: [write Paid, time], states: [active]}
  cheap:   {args: [write Paid, time], states: [dormant]}
  loaded:  {args: [write Paid, write Seen, time]}
  far:     {args: [write Paid, time], states: [unloaded]}
  asleep:  {args: [write Paid, time], states: [dormant, unloaded]}
  always:  {args: [write Paid, time], states: [active, dormant, unloaded]}
  gated:   {args: [write Paid, time], when: Gate.open}
  drift:   {args: [write Position, read Drift], states: [active, dormant, unloaded]}
  charm:   {args: [write Charm, time]}
  draw:    {args: [write Seen], effects: true}
  moody:   {args: [write Seen], changed: [Mood]}
  chat:    {args: [write Knows, time], run: per pair Knows}
  descend: {args: [write Depth, read target.Depth, write Seen], run: per pair ChildOf, order: targets_first}
  wake:    {args: [read StateChanged, write Totals], run: per event StateChanged}
  mourn:   {args: [write Totals], run: per removed Hat}
  stepped: {args: [write Paid, time]}
  count:   {args: [write Totals, time], run: once}
  by_hand: {args: [write Paid, time]}

schedule:
  setup:  {systems: [greet], run: first}
  update: [full, cheap, loaded, far, asleep, always, gated, drift, charm, draw, moody, chat, descend, wake, mourn]
  fixed:  {systems: [stepped, count], step: 1/50}
  manual: {systems: [by_hand], run: manual}
