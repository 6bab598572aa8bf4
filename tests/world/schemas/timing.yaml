# Every kind of phase. A test switches on the ones that it is about.
name: timing
bodies: timing.hpp

types:
  Moment: {fields: {system: string, dt: f32, elapsed: f64, tick: u64, alpha: f32}}

components:
  Thing: {fields: {n: i32}}

resources:
  Enable: {fields: {fiftieths: bool, quarters: bool, staging: bool, breeding: bool}}
  Mode: {fields: {playing: bool = true, paused: bool}}
  Trace: {fields: {moments: list<Moment>}}
  Log: {cpp: probe::Log, include: probe.hpp, transient: true}

events:
  Beep: {fields: {n: i32}}

queries:
  Things: {args: [read Thing]}

systems:
  # Declared out of order: the schedule decides.
  render: {run: once, args: [time, write Trace]}
  late: {run: once, args: [time, write Trace], when: not Mode.paused}
  early: {run: once, args: [time, write Trace], when: Mode.playing}
  start: {run: once, args: [time, write Trace]}
  fiftieth: {run: once, args: [time, write Trace]}
  quarter: {run: once, args: [time, write Trace]}

  spawn_first: {run: once, args: [commands]}
  count_unflushed: {run: once, args: [read Things, write Log]}
  count_flushed: {run: once, args: [read Things, write Log]}
  spawn_second: {run: once, args: [commands]}
  spawn_directly: {run: once, args: [world]}
  spawn_last: {run: once, args: [read Things, write Log, commands]}
  breed: {args: [read Thing, commands]}

  hear_first: {run: per event Beep, args: [read Beep, write Log]}
  hear_always: {run: per event Beep, args: [read Beep, write Log]}
  hear_quarterly: {run: per event Beep, args: [read Beep, write Log]}
  hear_manually: {run: per event Beep, args: [read Beep, write Log]}
  hear_playing: {run: per event Beep, args: [read Beep, write Log], when: Mode.playing}
  miss_always: {run: per removed Thing, args: [read Thing, write Log]}
  miss_quarterly: {run: per removed Thing, args: [read Thing, write Log]}
  miss_manually: {run: per removed Thing, args: [read Thing, write Log]}
  miss_playing: {run: per removed Thing, args: [read Thing, write Log], when: Mode.playing}
  watch_playing: {args: [read Thing, write Log], changed: [Thing], when: Mode.playing}
  beep_for_new: {args: [read Thing, send Beep], added: [Thing], when: Mode.paused}
  pause_on_negative: {args: [read Thing, write Mode]}

schedule:
  setup: {systems: [start, hear_first], run: first}
  input: [early, hear_always, hear_playing, miss_always, miss_playing, watch_playing]
  fast: {systems: [fiftieth], step: 1/50, when: Enable.fiftieths}
  breeding: {systems: [breed], step: 0.25, when: Enable.breeding}
  slow: {systems: [quarter, hear_quarterly, miss_quarterly], step: 0.25, max_steps: 4, when: Enable.quarters}
  staging:
    systems: [spawn_first, count_unflushed, flush, count_flushed, spawn_second, spawn_directly, spawn_last]
    when: Enable.staging
  output: [beep_for_new, pause_on_negative, late]
  draw: {systems: [render, hear_manually, miss_manually], run: manual}
